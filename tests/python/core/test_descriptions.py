"""The docs site describes the way to a charge as it is really built."""

import re

import pytest


@pytest.fixture(scope="module")
def chargeback_and_ancestors(manifest):
    found, waiting = set(), {"model.llm_ledger.rpt_llm__chargeback"}
    while waiting:
        found |= waiting
        waiting = {parent for node in waiting for parent in manifest["parent_map"][node]} - found
    return found


@pytest.fixture(scope="module")
def built_columns(sample):
    tables = "select table_name, list(column_name) from information_schema.columns group by all"
    return dict(sample.query(tables))


def test_seeds_and_all_behind_the_chargeback_describe_exactly_their_columns(
    manifest, chargeback_and_ancestors, built_columns
):
    nodes = [
        node
        for key, node in manifest["nodes"].items()
        if key in chargeback_and_ancestors or node["resource_type"] == "seed"
    ]
    undescribed, not_there = set(), set()
    for node in nodes:
        real = set(built_columns[node["alias"]])
        described = {name for name, column in node["columns"].items() if column["description"]}
        undescribed |= {f"{node['name']}.{name}" for name in real - described}
        not_there |= {f"{node['name']}.{name}" for name in described - real}
    assert {"raw_llm__files", "llm_list_prices"} <= {node["name"] for node in nodes}
    assert (undescribed, not_there) == (set(), set())


def test_every_model_and_seed_starts_its_description_with_its_grain(manifest):
    without_grain = [
        node["name"]
        for node in manifest["nodes"].values()
        if node["resource_type"] in ("model", "seed")
        and not re.match(r"(One|At most one) row\b", node["description"])
    ]
    assert without_grain == []


def test_every_link_of_the_overview_leads_to_the_node_that_it_names(manifest):
    overview = manifest["docs"]["doc.llm_ledger.__llm_ledger__"]["block_contents"]
    links = re.findall(r"\[([^]]+)\]\(([^)]+)\)", overview)
    pages = {
        (node["name"], f"#!/{node['resource_type']}/{key}")
        for key, node in manifest["nodes"].items()
    }
    assert links
    assert set(links) - pages == set()


def test_the_package_leaves_a_hosts_front_page_alone(manifest):
    assert "doc.llm_ledger.__overview__" not in manifest["docs"]
