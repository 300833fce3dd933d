"""Compares an SDK version with the support matrix of the fictional product in the samples."""

import re
from dataclasses import dataclass

from packaging.version import InvalidVersion, Version
from pydantic import Field, JsonValue, field_validator

from grounded.approvals.tools.builtin import BuiltinTool
from grounded.approvals.types import Situation, StrictArguments, SuggestedCall


@dataclass(frozen=True)
class Platform:
    name: str
    package: str
    oldest: str
    latest: str
    nicknames: tuple[str, ...] = ()


SUPPORT_MATRIX = (
    Platform("JavaScript", "@emberlog/browser", "7.0.0", "9.4.2", ("js", "browser")),
    Platform("Node.js", "@emberlog/node", "8.0.0", "9.4.2", ("node", "nodejs")),
    Platform("Python", "emberlog-sdk", "1.30.0", "2.18.0"),
    Platform("Java", "com.example.emberlog", "6.10.0", "8.3.1"),
    Platform("Go", "example.com/emberlog-go", "0.20.0", "0.31.0", ("golang",)),
    Platform("Ruby", "emberlog-ruby", "5.0.0", "5.22.0"),
)
PLATFORMS = {
    name.casefold(): platform
    for platform in SUPPORT_MATRIX
    for name in (platform.name, platform.package, *platform.nicknames)
}

# A bare "Python 3.12" is the language's version, so a number counts only beside "SDK" or a package's name.
_NAME = "|".join(map(re.escape, PLATFORMS))
_PACKAGE = "|".join(re.escape(platform.package) for platform in SUPPORT_MATRIX)
_VERSION = r"v?(?P<version>\d{1,4}(?:\.\d{1,4}){0,2}(?:-(?:alpha|beta|rc)\.?\d{1,3})?)(?!\.?\w)"
MENTIONS = tuple(
    re.compile(pattern, re.IGNORECASE | re.ASCII)
    for pattern in (
        rf"\b(?P<platform>{_NAME}) SDK,? (?:(?:is|at|on|version) ){{0,3}}\(?{_VERSION}",
        rf"(?<![\w.]){_VERSION} of (?:the |your )?(?P<platform>{_NAME}) SDK\b",
        rf"\bSDK (?:version )?{_VERSION} (?:for|on) (?P<platform>{_NAME})\b",
        rf"(?P<platform>{_PACKAGE})(?:@|==| version | ){_VERSION}",
    )
)


class SdkVersion(StrictArguments):
    platform: str = Field(min_length=1, max_length=50, description="Such as JavaScript or Python.")
    version: str = Field(min_length=1, max_length=50, description="Such as 8.2.0.")

    @field_validator("version")
    @classmethod
    def _is_a_version(cls, version: str) -> str:
        try:
            Version(version)
        except InvalidVersion:
            raise ValueError("it should be a version such as 8.2.0") from None
        return version


def check_version(sdk: SdkVersion) -> dict[str, JsonValue]:
    platform = PLATFORMS.get(sdk.platform.strip().casefold())
    if platform is None:
        known = ", ".join(platform.name for platform in SUPPORT_MATRIX)
        summary = f"The support matrix has no SDK for {sdk.platform}. It lists {known}."
        return {"summary": summary, "supported": False, "status": "unknown_platform"}

    if Version(sdk.version) < Version(platform.oldest):
        status, finding = "too_old", f"is no longer supported. Upgrade to {platform.oldest} or later"
    elif Version(sdk.version) > Version(platform.latest):
        status, finding = "not_released", f"is not supported: the latest release is {platform.latest}"
    else:
        status, finding = "supported", "is supported"
    return {
        "summary": f"{platform.name} SDK {sdk.version} {finding}.",
        "finding": finding,
        "supported": status == "supported",
        "status": status,
        "oldest_supported": platform.oldest,
        "latest": platform.latest,
    }


def suggest_check(situation: Situation) -> SuggestedCall | None:
    question = " ".join(situation.question.split())
    for mention in MENTIONS:
        if found := mention.search(question):
            platform, version = PLATFORMS[found["platform"].casefold()].name, found["version"]
            return SuggestedCall(
                arguments={"platform": platform, "version": version},
                reason=f"The question names version {version} of the {platform} SDK.",
            )
    return None


CHECK_SDK_VERSION = BuiltinTool(
    name="check_supported_sdk_version",
    description="Compares an SDK version with the support matrix of the fictional sample product.",
    schema=SdkVersion,
    compute=check_version,
    suggest=suggest_check,
    reply="Version {version} of the {platform} SDK {finding}.",
)
