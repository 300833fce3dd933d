import pytest

from grounded.approvals.results import reply_line
from grounded.approvals.tools.sdk_versions import CHECK_SDK_VERSION, SUPPORT_MATRIX
from grounded.approvals.tools.toolbox import check_arguments
from grounded.approvals.types import Situation
from grounded.core.errors import InvalidInputError
from grounded.core.resources import SAMPLE_DOCS


def test_the_matrix_is_the_one_in_the_samples():
    article = (SAMPLE_DOCS / "supported-sdk-versions.md").read_text()
    rows = [line for line in article.splitlines() if line.startswith("|")][2:]
    assert rows == [f"| {sdk.name} | `{sdk.package}` | {sdk.oldest} | {sdk.latest} |" for sdk in SUPPORT_MATRIX]


@pytest.mark.parametrize(
    ("platform", "version", "status"),
    [
        ("JavaScript", "99.0", "not_released"),
        ("javascript", "9.4.2", "supported"),
        ("js", "9.4.3", "not_released"),
        (" JS ", "v7", "supported"),
        ("JavaScript", "6.19.7", "too_old"),
        ("JavaScript", "7.0.0-beta.1", "too_old"),
        ("Python", "1.4.0", "too_old"),
        ("Python", "2.9", "supported"),
        ("@emberlog/node", "7.5.0", "too_old"),
        ("COBOL", "1.0", "unknown_platform"),
    ],
)
def test_versions_are_compared_as_numbers(platform, version, status):
    result = CHECK_SDK_VERSION.run({"platform": platform, "version": version}).result
    assert (result["status"], result["supported"]) == (status, status == "supported")


def test_its_finding_is_a_line_for_the_customer():
    arguments = {"platform": "Python", "version": "1.4.0"}
    assert reply_line(CHECK_SDK_VERSION.reply, arguments, CHECK_SDK_VERSION.run(arguments).result) == (
        "Version 1.4.0 of the Python SDK is no longer supported. Upgrade to 1.30.0 or later."
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"platform": "Go"}, "version: Field required"),
        ({"platform": "Go", "version": 1.3}, "version: Input should be a valid string"),
        ({"platform": "Go", "version": "latest"}, "such as 8.2.0"),
        ({"platform": "Go", "version": "1", "path": "/etc/passwd"}, "path: Extra inputs"),
    ],
)
def test_the_schema_is_strict(arguments, cause):
    with pytest.raises(InvalidInputError, match=cause):
        check_arguments(CHECK_SDK_VERSION, arguments)


@pytest.mark.parametrize(
    ("question", "platform", "version"),
    [
        ("Is JavaScript SDK version 99.0 supported?", "JavaScript", "99.0"),
        ("we run the node.js sdk v8.1.0.", "Node.js", "8.1.0"),
        ("We are on Python 3.12 and our Python\nSDK is 1.45.", "Python", "1.45"),
        ("Do you still support version 6.2 of the Java SDK?", "Java", "6.2"),
        ("SDK 0.25.1 for Go keeps panicking", "Go", "0.25.1"),
        ("requirements.txt says emberlog-sdk==2.1.0", "Python", "2.1.0"),
        ("npm ls shows @emberlog/browser@9.0.0-rc.1", "JavaScript", "9.0.0-rc.1"),
    ],
)
def test_a_named_version_is_suggested_for_checking(question, platform, version):
    suggestion = CHECK_SDK_VERSION.suggest(Situation(question=question))
    assert suggestion.arguments == {"platform": platform, "version": version}


@pytest.mark.parametrize(
    "question",
    [
        "How do I install the Python SDK?",
        "Does it work on Python 3.12?",
        "Is the JavaScript SDK 7.x any good?",
        "The Python SDK 429s all the time",
    ],
)
def test_other_numbers_are_not_sdk_versions(question):
    assert CHECK_SDK_VERSION.suggest(Situation(question=question)) is None
