"""What the page's benchmarks share: timing frames, and weighing what a visit fetches."""

import gzip

# Until `done()` holds: the milliseconds it took, and those of each frame.
FRAMES = """window.frames_until = async (done, began = performance.now()) => {
  const frames = [];
  let ended;
  const observer = new MutationObserver(() => { if (done()) ended ??= performance.now() });
  observer.observe(document.body, { subtree: true, attributeFilter: ["hidden"] });
  for (let last = performance.now(); !done(); last = performance.now()) {
    await new Promise(requestAnimationFrame);
    frames.push(performance.now() - last);
  }
  observer.disconnect();
  return [(ended ?? performance.now()) - began, frames];
};"""


def gzipped_kb(files, names):
    return sum(len(gzip.compress(files[name], 6)) for name in names) / 1000
