"""The Jinja templates, with what they may call."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from llm_ledger.pages import charts, folder, sentences
from llm_ledger.pages.books import NO_TEAM, TOP
from llm_ledger.pages.wording import Wording, exact, number, percent, unit_cost


def render(template: str, say: Wording, **rows: object) -> bytes:
    return _environment().get_template(f"{template}.html").render(say=say, **rows).encode()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(number=number, percent=percent, unit_cost=unit_cost)
    environment.globals.update(
        charts=charts, exact=exact, folder=folder, sentences=sentences, NO_TEAM=NO_TEAM, TOP=TOP
    )
    return environment
