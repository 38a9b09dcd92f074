"""junit.xml: one test case for each of the gate's checks."""

from xml.etree import ElementTree

from reportgen.narrate import gate
from reportgen.narrate.story import Story
from reportgen.narrate.text import printable
from reportgen.result import Result

OUTCOMES = {"fail": "failure", "unsure": "skipped", "pass": "system-out"}


def junit_xml(result: Result) -> bytes:
    """Without a check, its one case is that the report was built: CI servers reject a file with none."""
    story, name = Story(result), printable(result.report.name)
    checks = result.gate.checks if result.gate else ()
    cases = [(printable(check.name), check.status, gate.worded(story, check).plain) for check in checks]
    cases = cases or [
        ("report_built", "pass", story.words("traffic.not_judged" if result.traffic else "junit.built").plain)
    ]
    statuses = [status for _, status, _ in cases]
    counts = {"name": name, "tests": str(len(cases)), "failures": str(statuses.count("fail")), "errors": "0"}
    root = ElementTree.Element("testsuites", counts)
    root.append(ElementTree.Comment(" reportgen "))
    suite = ElementTree.SubElement(root, "testsuite", counts, skipped=str(statuses.count("unsure")))
    for title, status, text in cases:
        case = ElementTree.SubElement(suite, "testcase", classname=name, name=title, time="0")
        message = {} if status == "pass" else {"message": text}
        ElementTree.SubElement(case, OUTCOMES[status], message).text = text
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"
