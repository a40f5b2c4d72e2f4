"""JUnit and JSON, as the programs that read them expect."""

import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import draining, run, save


def failing_check(path, **top):
    """The one test case of the XML, and the one failure of the JSON."""
    save(path, draining(1, **top))
    result = run("check", path, "--golden=g", "--junit=j.xml", "--json", status=1)
    (case,) = ElementTree.parse("j.xml").iter("testcase")
    (failure,) = json.loads(result.stdout.decode())["failures"]
    return case, failure


@pytest.mark.parametrize(
    "path, name",
    [("hp.json", "hp"), ("./art/ui/hp.json", "art.ui.hp"), ("v1.2/hp.old.json", "v1_2.hp_old")],
)
def test_the_class_is_the_scene_and_its_package_the_folder(path, name):
    case, _ = failing_check(path)
    assert (case.get("classname"), case.get("file")) == (name, path)


@pytest.mark.parametrize("character", ["\ufffe", "\uffff"])
def test_characters_that_xml_forbids_are_replaced_there(character):
    case, failure = failing_check("s.json", variants={f"x{character}y": {}})
    assert (case.get("name"), failure["name"]) == ("s_x\ufffdy", f"s_x{character}y")


NOT_UTF8 = [b"\xff", b"\x80", b"\xe2\x82", b"\xc0\xaf", b"\xed\xa0\x80", b"\xf4\x90\x80\x80"]


@pytest.mark.parametrize("bad", NOT_UTF8)
def test_bytes_that_are_not_utf8_are_replaced(bad):
    case, failure = failing_check(os.fsdecode(b"a" + bad + 'é😀"<\\/s.json'.encode()))
    assert case.get("file") == failure["scene"] == "a" + "\ufffd" * len(bad) + 'é😀"<\\/s.json'


@pytest.mark.parametrize("bad", NOT_UTF8)
def test_such_bytes_never_reach_the_names_in_an_atlas(bad):
    name = os.fsdecode(b"a" + bad)
    assert "not UTF-8" in run("atlas", save(f"{name}.json", draining()), status=2).stderr
    assert "not UTF-8" in run("atlas", save("s.json", draining()), "-o", name, status=2).stderr
    assert not list(Path().glob("*.png"))
