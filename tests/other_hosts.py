"""An exported site on Debian's Apache and nginx, with their stock types and compression.

`make test-hosts` runs this. Apache also has mod_mime_magic, which guesses a type from the content.
"""

import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from py2048.cli.main import main

APACHE = """
ServerName 127.0.0.1
Listen 127.0.0.1:{port}
PidFile {folder}/pid
ErrorLog /dev/stderr
DefaultRuntimeDir {folder}
User www-data
Group www-data
DocumentRoot {folder}/www
"""
APACHE_MODULES = ("mpm_event", "authz_core", "dir", "mime", "mime_magic", "filter", "deflate")
NGINX = """
daemon off;
pid {folder}/pid;
events {{}}
http {{
    include /etc/nginx/mime.types;
    default_type application/octet-stream;
    gzip on;
    access_log off;
    server {{ listen 127.0.0.1:{port}; root {folder}/www; }}
}}
"""


def apache(folder, port):
    stock = "/etc/apache2/mods-available"
    loads = [f"Include {stock}/{name}.load\n" for name in APACHE_MODULES]
    settings = [f"IncludeOptional {stock}/{name}.conf\n" for name in APACHE_MODULES]
    config = folder / "apache.conf"
    config.write_text("".join(loads + settings) + APACHE.format(folder=folder, port=port))
    return ["/usr/sbin/apache2", "-f", config, "-DFOREGROUND"]


def nginx(folder, port):
    config = folder / "nginx.conf"
    config.write_text(NGINX.format(folder=folder, port=port))
    return ["/usr/sbin/nginx", "-c", config, "-e", "stderr"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until_listening(server, port):
    while server.poll() is None:
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    pytest.fail("the server did not start")


@pytest.fixture(params=[apache, nginx])
def host(request):
    """A running server, and the address of the site in a folder under its root."""
    # A server that root starts reads the files as another user, who cannot enter pytest's folders.
    with tempfile.TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        folder.chmod(0o755)
        assert main(["export", str(folder / "www" / "games")]) == 0
        with subprocess.Popen(request.param(folder, port), start_new_session=True) as server:
            try:
                wait_until_listening(server, port)
                yield server, f"http://127.0.0.1:{port}/games/"
            finally:
                server.terminate()


def solve_and_hint(tab):
    tab.click("Example", "Solve")
    expect(tab.page.locator("#answers li")).to_have_count(5)
    tab.click("Hint")
    expect(tab.page.locator("#pointer")).to_be_visible()


def test_solving_the_coach_and_the_lab_work_online_and_then_offline(host, new_tab):
    server, address = host
    tab = new_tab(service_workers="allow")
    tab.site = address
    tab.open().slide("LURD")
    solve_and_hint(tab)
    tab.click("Menu")
    tab.unfold("Settings")
    tab.click("Keep everything offline")
    expect(tab.text("Everything now works offline")).to_be_visible()
    server.terminate()
    server.wait()
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    solve_and_hint(tab.reload())
    tab.page.get_by_role("link", name="Lab").click()
    tab.page.get_by_role("combobox", name="Bot", exact=True).select_option("greedy")
    tab.page.get_by_role("spinbutton", name="Games").fill("10")
    tab.click("Run")
    expect(tab.button("Download JSON")).to_be_enabled()
