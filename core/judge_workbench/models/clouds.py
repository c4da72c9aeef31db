"""Reads Azure's version, Bedrock's region and Vertex's project and location from an address, and writes them to it.

Being part of the address, they stay on this machine, are recorded with each run, and never come from a stranger's file.
"""

import os
import re
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from ..errors import WorkbenchError


class Place(NamedTuple):
    """A place is one thing that says where in a cloud a call goes."""

    title: str
    example: str


class Cloud(NamedTuple):
    title: str
    key_variable: str | None  # a key is never required, since each cloud has a sign-in of its own too
    places: dict[str, Place]  # by litellm's name for the argument
    example_address: str
    sign_in: str


CLOUDS = {
    "azure": Cloud(
        "Azure OpenAI",
        "AZURE_API_KEY",
        {"api_version": Place("API version", "v1")},
        "https://RESOURCE.openai.azure.com",
        "Paste the resource's key in the sidebar, or put it in AZURE_API_KEY.",
    ),
    "bedrock": Cloud(
        "Amazon Bedrock",
        "AWS_BEARER_TOKEN_BEDROCK",
        {"aws_region_name": Place("Region", "us-east-1")},
        "https://bedrock-runtime.REGION.amazonaws.com",
        "Sign in with the AWS CLI, or paste a Bedrock API key, or put one in AWS_BEARER_TOKEN_BEDROCK.",
    ),
    "vertex_ai": Cloud(
        "Google Vertex AI",
        None,
        {"vertex_project": Place("Project", "its ID"), "vertex_location": Place("Location", "global")},
        "https://aiplatform.googleapis.com/v1/projects/PROJECT/locations/global",
        "Run `gcloud auth application-default login`, or name a key file in GOOGLE_APPLICATION_CREDENTIALS.",
    ),
}
_REGION = r"[a-z]{2,4}(?:-[a-z]+)+-\d+"
_IN_THE_ADDRESS = {
    "api_version": r"\?api-version=([\w.-]+)$",
    "aws_region_name": rf"^[^/]*//[^/]*bedrock[\w-]*\.({_REGION})\.",
    "vertex_project": r"/projects/([^/]+)/locations/",
    "vertex_location": r"/projects/[^/]+/locations/([^/]+)",
}
_SPELLINGS = {
    "api_version": r"[\w.-]*",
    "aws_region_name": f"({_REGION})?",
    "vertex_project": r"[a-z\d.:-]*",
    "vertex_location": r"[a-z\d-]*",
}
_GOOGLES_OWN = re.compile(r"https://([\w-]+-)?aiplatform(\.\w+\.rep)?\.googleapis\.com")


def place_in(address: str, name: str) -> str:
    return found[1] if (found := re.search(_IN_THE_ADDRESS[name], address.strip())) else ""


def with_place(route: str, address: str, name: str, value: str) -> str:
    """Return the address with one place changed. With no address yet, the cloud's own is made."""
    place, address, value = CLOUDS[route].places[name], address.strip(), value.strip().lower()
    if not re.fullmatch(_SPELLINGS[name], value, re.ASCII):
        raise WorkbenchError(f"That is no {place.title.lower()}. Give it as the cloud spells it: {place.example}.")
    if route == "azure":
        if not address:
            raise WorkbenchError("Give the address first.")
        return address.partition("?")[0] + (value and f"?api-version={value}")
    if route == "bedrock":
        if not (old := place_in(address, name)) and address:
            raise WorkbenchError("This address names no region. Empty it first, or set AWS_REGION.")
        return value and (address.replace(old, value) if old else f"https://bedrock-runtime.{value}.amazonaws.com")
    project, location = (value if one == name else place_in(address, one) for one in CLOUDS[route].places)
    if not project and name == "vertex_location":
        raise WorkbenchError("Give the project first.")
    root, location = _vertex_root(address), location or "global"
    if not root or _GOOGLES_OWN.fullmatch(root):
        host = "aiplatform" if location == "global" else f"aiplatform.{location}.rep"
        root = f"https://{f'{location}-aiplatform' if '-' in location else host}.googleapis.com"
    return project and f"{root}/v1/projects/{project}/locations/{location}"


def _vertex_root(address: str) -> str:
    return re.sub(r"(/v1\w*)?/projects/[^/]+/locations/[^/]+/?$", "", address)


def litellm_arguments(route: str, name: str, address: str | None) -> dict[str, Any]:
    """Return the arguments that take litellm to an address. Raise for Azure or Bedrock with no place to go."""
    if route not in CLOUDS:
        return {"api_base": address}
    places = {one: value for one in CLOUDS[route].places if (value := place_in(address or "", one))}
    if route == "azure":
        return _at_azure(name, address) | places
    if (
        route == "bedrock"
        and not places
        and not re.search(rf"(^|[/:]){_REGION}[/:]", name)
        and not _configured_region()
    ):
        raise WorkbenchError(
            "Bedrock needs a region. Set AWS_REGION, or give it in the address (--api-base): "
            f"{CLOUDS[route].example_address}."
        )
    return {"api_base": _at_vertex(name, address) if places and address and route == "vertex_ai" else address, **places}


def _at_vertex(model: str, address: str) -> str:
    """Return the base for litellm, which adds the model's path to a bare host, and only a verb to a longer address."""
    root = _vertex_root(address)
    if root == address or not urlsplit(root).path:
        return root
    return f"{address.rstrip('/')}/publishers/{'anthropic' if 'claude' in model else 'google'}/models/{model}"


def _at_azure(deployment: str, address: str | None) -> dict[str, Any]:
    """Take the resource from an address as the portal gives it, which may go on to name a deployment or an API."""
    if not address:
        if not os.environ.get("AZURE_API_BASE"):
            raise WorkbenchError(f"Azure needs the resource's address (--api-base): {CLOUDS['azure'].example_address}.")
        return {}
    parts = re.fullmatch(
        r"(.*?)(?:/openai(?:/(v1|deployments/[^/]+|responses)(?:/.*)?)?)?/?", address.partition("?")[0]
    )
    assert parts
    root, rest = parts[1], parts[2] or ""
    if rest.startswith("deployments/") and (named := rest.partition("/")[2]) != deployment.rpartition("/")[2]:
        raise WorkbenchError(
            f"The address is that of the deployment {named}, and the model's name is {deployment}. "
            "End the address before /openai (--api-base), and name the deployment as the model (--model)."
        )
    # Azure's own hosts all serve v1, which never goes out of date. A gateway may know only the older paths.
    is_azures_own = str(urlsplit(root).hostname).endswith(
        (".openai.azure.com", ".cognitiveservices.azure.com", ".ai.azure.com")
    )
    takes_v1 = rest == "v1" or (is_azures_own and not os.environ.get("AZURE_API_VERSION"))
    return {"api_base": root, "api_version": "v1"} if takes_v1 else {"api_base": root}


def _configured_region() -> str | None:
    """Return the region that litellm would find. With none, it would send the rows to one of its own choosing."""
    if region := os.environ.get("AWS_REGION_NAME") or os.environ.get("AWS_REGION"):
        return region
    import botocore.exceptions
    import botocore.session

    try:
        return str(botocore.session.get_session().get_config_variable("region") or "")
    except botocore.exceptions.BotoCoreError as error:
        raise WorkbenchError(f"AWS's configuration can't be read. {error}") from None
