"""What browsers do differently: the token's cookie, downloads, and the editor's fields."""

import json
import shutil
import subprocess

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.marionette import Marionette
from serving import Server

import plywise

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = [
    pytest.mark.thorough,
    pytest.mark.skipif(not FIREFOX, reason="needs the program firefox-esr or firefox"),
]
TOKEN = "a-secret-of-20-chars"


def wait_for(condition):
    passing = (NoSuchElementException, StaleElementException, FileNotFoundError)
    return Wait(None, timeout=120, ignored_exceptions=passing).until(lambda _: condition())


@pytest.fixture
def firefox(tmp_path):
    preferences = {
        "marionette.port": 0,
        "browser.download.folderList": 2,
        "browser.download.dir": str(tmp_path),
        "browser.download.alwaysOpenPanel": False,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
    }
    (profile := tmp_path / "profile").mkdir()
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines), "utf-8")
    command = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = wait_for((profile / "MarionetteActivePort").read_text)
            driver = Marionette(port=int(port))
            driver.start_session()
            yield driver
            driver.delete_session()
        finally:
            process.terminate()


def test_the_token_lets_it_in_and_a_game_downloads(firefox, tmp_path):
    def find(selector):
        return wait_for(lambda: firefox.find_element(By.CSS_SELECTOR, selector))

    with Server("--token", TOKEN, PLYWISE_DATA=tmp_path / "data") as server:
        firefox.navigate(server.address)
        wait_for(lambda: "token=TOKEN" in firefox.page_source)
        firefox.navigate(f"{server.address}/?token={TOKEN}")
        assert TOKEN not in firefox.get_url()
        firefox.navigate(f"{server.address}/?game=mancala")
        find("#board [aria-label^='South pit 3,'] rect").click()
        find("#comment:enabled").send_keys("Für später.")
        find("#moves .remark")
        find("#exports [value=ply]").click()
        wait_for((file := tmp_path / "plywise-1.ply").read_bytes)
        [record] = plywise.read_games(file)
        assert (record.moves, record.root.end().comment) == (["3"], "Für später.")

        find("#open-editor").click()
        (first := find(".count-field")).click()
        firefox.actions.sequence("key", "keys").send_keys("1, 2, 13").perform()
        assert first.get_property("value") == "1"
        text = "1,2,13,5,5,5/1/4,4,4,4,4,4/0 s"  # it comes from the server
        assert wait_for(lambda: find("#editor-text").get_property("value") == text)
