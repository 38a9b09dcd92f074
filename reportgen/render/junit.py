"""junit.xml: one test case for each of the gate's checks."""

from xml.etree import ElementTree

from reportgen.narrate import gate
from reportgen.narrate.story import Story
from reportgen.narrate.text import printable
from reportgen.result import Result

OUTCOMES = {"fail": "failure", "unsure": "skipped"}


def junit_xml(result: Result) -> bytes:
    story, name = Story(result), printable(result.report.name)
    checks = result.gate.checks if result.gate else ()
    counts = {
        "name": name,
        "tests": str(len(checks)),
        "failures": str(sum(check.status == "fail" for check in checks)),
        "errors": "0",
    }
    root = ElementTree.Element("testsuites", counts)
    root.append(ElementTree.Comment(" reportgen "))
    skipped = sum(check.status == "unsure" for check in checks)
    suite = ElementTree.SubElement(root, "testsuite", counts, skipped=str(skipped))
    for check in checks:
        case = ElementTree.SubElement(suite, "testcase", classname=name, name=printable(check.name), time="0")
        text = gate.worded(story, check).plain
        if check.status in OUTCOMES:
            ElementTree.SubElement(case, OUTCOMES[check.status], message=text).text = text
        else:
            ElementTree.SubElement(case, "system-out").text = text
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"
