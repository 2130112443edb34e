"""The book's names for the providers and models of genai-prices."""

import re

import msgspec

_ONLY_ON_GEMINI_API = re.compile(r"gemma(?!.*-maas).*|gemini-decision.*")


class Naming(msgspec.Struct, forbid_unknown_fields=True):
    """The `[names]` part of the corrections file, where each field is explained."""

    as_of: str
    providers: dict[str, list[str]]
    makers: dict[str, str]
    renamed: dict[str, dict[str, str]]
    snapshots: dict[str, list[str]]
    aliases: dict[str, dict[str, str]]
    refused: list[str]

    def provider(self, spelling: str) -> str:
        named = (name for name, spellings in self.providers.items() if spelling in spellings)
        return next(named, spelling)

    def sellers(self, provider_id: str, model_id: str) -> list[str]:
        """Our providers for an upstream model. Upstream has Google's two lists as one."""
        if provider_id == "zhipuai":
            return [provider_id]  # Not a list of its own: a correction leaves it out.
        if provider_id != "google":
            return [self.provider(provider_id)]
        if _ONLY_ON_GEMINI_API.fullmatch(model_id):
            return ["google"]
        return ["google", "vertex"] if model_id.startswith("gemini") else ["vertex"]

    def model(self, provider: str, model_id: str) -> str:
        name = model_id.lower()
        if provider == "bedrock":
            # Upstream marks regional prices with a prefix, and versions Claude ids that have none.
            name = name.removeprefix("regional.")
            if "claude" in name and not re.search(r"\d{8}", name):
                name = name.removesuffix("-v1:0")
        return self.renamed.get(provider, {}).get(name, name)

    def is_maker(self, provider: str, name: str) -> bool:
        return provider in self.makers and bool(re.fullmatch(self.makers[provider], name))
