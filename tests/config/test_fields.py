from reportgen.config.model import json_schema


def test_the_schema_describes_a_key_by_the_string_under_it_even_if_inherited():
    sections = {name: section.get("properties") for name, section in json_schema()["$defs"].items()}
    assert sections["Output"]["archive"]["description"] == "Write PDF/A-3."
    assert "description" not in sections["Output"]["page"]
    assert sections["Predictions"]["files"]["description"].startswith("A path, a glob")
