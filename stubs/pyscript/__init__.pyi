# The little of PyScript that the page uses. JavaScript objects have no Python types.
from typing import Any

config: dict[str, Any]
document: Any
window: Any
sync: Any
js_modules: Any

def PyWorker(url: str, **options: Any) -> Any: ...
async def js_import(*urls: str) -> Any: ...
