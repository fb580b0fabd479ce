"""What the wheel holds beside the module."""

from importlib import metadata


def test_it_has_the_notices_of_the_crates_that_it_embeds():
    [notices] = [file for file in metadata.files("connect4-solver") if file.name == "NOTICES.txt"]
    text = notices.read_text(encoding="utf-8")
    assert "\npyo3 " in text and "\negui " not in text
