"""Which sandbox is used, and what happens when it cannot be had."""

import sys
import zipfile

import pytest

from tests.support.classes import OTHER, Graded, lay_out, run
from tictac.sandbox import downloads, native
from tictac.sandbox.choosing import choose

WHERE = "import sys\ndef other(mark): return sys.platform"


@pytest.fixture
def no_landlock(monkeypatch):
    monkeypatch.setattr(native, "can_confine", lambda: False)


@pytest.fixture
def no_network(tmp_path, monkeypatch):
    monkeypatch.setenv("TICTAC_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))


def test_the_default_is_native_where_that_confines(monkeypatch):
    monkeypatch.setattr(native, "can_confine", lambda: True)
    assert choose(None) == "native"


@pytest.mark.slow
def test_without_landlock_the_default_is_wasm_and_none_is_never_repeated(tmp_path, no_landlock):
    folder = lay_out(tmp_path / "class", {"ann/a.py": WHERE})
    unconfined = Graded(tmp_path / "out", folder, "--sandbox", "none")
    again = Graded(tmp_path / "out", command="regrade")
    said = [each.files["ann/a.py"]["exercises"]["other"]["message"] for each in (unconfined, again)]
    assert f"returned {sys.platform!r}" in said[0] and "returned 'emscripten'" in said[1]
    assert all(again.results["protections"].values()) and not unconfined.results["protections"]["network"]


@pytest.mark.parametrize("command", [["grade", "class", "--out", "out"], ["referee", "class/a.py"]])
def test_native_is_refused_where_it_cannot_confine(tmp_path, monkeypatch, no_landlock, command):
    monkeypatch.chdir(lay_out(tmp_path, {"class/a.py": OTHER}))
    result = run(*command, "--sandbox", "native")
    assert result.exit_code == 1 and "--sandbox wasm" in result.output and not (tmp_path / "out").exists()


@pytest.mark.slow
def test_with_no_network_nobody_is_graded(tmp_path, no_landlock, no_network):
    folder = lay_out(tmp_path / "class", {"a.py": f"open({str(tmp_path / 'ran')!r}, 'w')\n{OTHER}"})
    result = run("grade", folder, "--out", tmp_path / "out")
    assert result.exit_code == 1 and "Connect to the internet" in result.output and "No code was run" in result.output
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.py", "cache", "class"]


@pytest.mark.slow
def test_a_download_with_another_hash_is_never_used(tmp_path, no_network):
    name = f"deno-{downloads.DENO_VERSION}"
    with zipfile.ZipFile(tmp_path / f"{name}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}.dist-info/METADATA", f"Metadata-Version: 2.1\nName: deno\nVersion: {name[5:]}\n")
        wheel.writestr(f"{name}.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
        wheel.writestr(f"{name}.data/scripts/{downloads.DENO_NAME}", "")
    with pytest.raises(downloads.DownloadError, match="not the one that tictac expects"):
        downloads.deno()
    assert list((tmp_path / "cache").iterdir()) == []
