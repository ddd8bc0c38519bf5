#!/usr/bin/env python3
"""Prints spirv-reflect-core/src/validate/requirements/vulkan.txt, whose format table.rs describes.

usage: vulkan_table.py vk.xml spirv.core.grammar.json
"""

import ast
import json
import re
import sys
import xml.etree.ElementTree as xml
from collections import defaultdict
from pathlib import Path

VERSIONS = ["1.0", "1.1", "1.2", "1.3", "1.4"]
PROPERTY_STRUCTS = ["VkPhysicalDeviceSubgroupProperties", "VkPhysicalDeviceFloatControlsProperties"]

# A version or an extension, and what to ask of it.
Way = tuple[str, str]


def for_vulkan(element: xml.Element, attribute: str = "api") -> bool:
    return "vulkan" in element.get(attribute, "vulkan").split(",")


def short(name: str) -> str:
    """`VK_VERSION_1_2` and its parts are `1.2`; an extension keeps its name."""
    version = re.fullmatch(r"VK_(?:[A-Z]+_)?VERSION_(\d)_(\d)", name)
    return ".".join(version.groups()) if version else name


def ordered(ways: list[Way]) -> list[Way]:
    """Versions, newest first, and then extensions from the most to the least general."""

    def rank(way: Way) -> int:
        if way[0] in VERSIONS:
            return -VERSIONS.index(way[0])
        return {"KHR": 1, "EXT": 2}.get(way[0].split("_")[1], 3)

    return sorted(dict.fromkeys(ways), key=rank)


class Registry:
    def __init__(self, path: str) -> None:
        self.root = xml.parse(path).getroot()
        self.extensions = {
            extension.attrib["name"]: extension
            for extension in self.root.findall("extensions/extension")
            if for_vulkan(extension, "supported")
        }
        self.structs = {
            struct.attrib["name"]: struct
            for struct in self.root.findall("types/type[@category='struct']")
        }
        self.values: dict[str, int] = {}
        self.providers: dict[str, list[str]] = defaultdict(list)
        for enum in self.root.findall("enums/enum"):
            self.note_value(enum, "0")
        for owner in [*filter(for_vulkan, self.root.findall("feature")), *self.extensions.values()]:
            for block in filter(for_vulkan, owner.findall("require")):
                for enum in block.findall("enum"):
                    self.note_value(enum, owner.attrib["number"])
                for name in (entry.attrib["name"] for entry in block.findall("type")):
                    if name in self.structs and owner.get("type") != "instance":
                        struct = self.structs[name].get("alias", name)
                        self.providers[struct].append(short(owner.attrib["name"]))
        for enum in self.root.iter("enum"):
            if enum.get("alias") in self.values:
                self.values[enum.attrib["name"]] = self.values[enum.attrib["alias"]]

    def note_value(self, enum: xml.Element, extension_number: str) -> None:
        name = enum.attrib["name"]
        if "offset" in enum.attrib:
            block = int(enum.get("extnumber", extension_number)) - 1
            self.values[name] = 1_000_000_000 + 1000 * block + int(enum.attrib["offset"])
        elif "bitpos" in enum.attrib:
            self.values[name] = 1 << int(enum.attrib["bitpos"])
        elif enum.get("value", "").isdigit():
            self.values[name] = int(enum.attrib["value"])

    def members(self, struct: str) -> tuple[int, list[str]]:
        """The sType (0 for the features of Vulkan 1.0) and the members after pNext."""
        members = list(filter(for_vulkan, self.structs[struct].findall("member")))
        names = [member.findtext("name", "") for member in members]
        if names[0] != "sType":
            return 0, names
        return self.values[members[0].attrib["values"]], names[2:]

    def promotion(self, extension: str) -> str | None:
        version = short(self.extensions[extension].get("promotedto", ""))
        return version if version in VERSIONS else None

    def dependencies(self, extension: str, version: str) -> set[str] | None:
        """The device extensions that `extension` needs on `version`; None if that is too old."""

        def solve(node: ast.expr) -> set[str] | None:
            if isinstance(node, ast.BinOp):
                left, right = solve(node.left), solve(node.right)
                if isinstance(node.op, ast.Add):
                    return None if left is None or right is None else left | right
                return min((way for way in (left, right) if way is not None), key=len, default=None)
            assert isinstance(node, ast.Name)
            name = short(node.id)
            if name in VERSIONS:
                return set() if name <= version else None
            promoted = self.promotion(name)
            if promoted and promoted <= version:
                return set()
            if self.extensions[name].get("type") == "instance":
                return None if promoted else set()
            needed = self.dependencies(name, version)
            return None if needed is None else needed | {name}

        # The registry's "and" and "or" have one precedence, as Python's + and - do.
        depends = self.extensions[extension].get("depends", "VK_VERSION_1_0").replace(",", "-")
        return solve(ast.parse(depends, mode="eval").body)

    def ways(self, entry: xml.Element) -> list[Way]:
        """The alternatives of a <spirvextension> or a <spirvcapability>."""
        ways = []
        for enable in entry:
            value = enable.get("value", "VK_TRUE")
            asked = enable.get("member", "") if value == "VK_TRUE" else value
            providers = enable.get("requires") or enable.get("version") or enable.attrib["extension"]
            for provider in map(short, providers.split(",")):
                if provider in VERSIONS or provider in self.extensions:
                    ways.append((provider, enable.get("feature", asked)))
                # The registry names 1.2 for the features of 1.1, after the struct that gathers them.
                if "feature" in enable.attrib and provider in self.extensions:
                    if self.promotion(provider) == "1.1":
                        ways.append(("1.1", enable.attrib["feature"]))
        return ways


def member_rows(registry: Registry) -> dict[str, list[Way]]:
    rows: dict[str, list[Way]] = defaultdict(list)
    for name, struct in registry.structs.items():
        extends = struct.get("structextends", "").split(",")
        is_property = name in PROPERTY_STRUCTS
        if name == "VkPhysicalDeviceFeatures" or "VkPhysicalDeviceFeatures2" in extends or is_property:
            if not registry.providers[name]:
                continue
            structure_type, members = registry.members(name)
            assert len(members) <= 64, "the facade's structs hold 64 members"
            for provider in registry.providers[name]:
                for index, member in enumerate(members):
                    place = f"{structure_type}.{index}"
                    if member == "supportedOperations":
                        for bit, mask in registry.values.items():
                            if bit.startswith("VK_SUBGROUP_FEATURE_"):
                                rows[bit].append((provider, f"{place}.{mask}"))
                    elif not is_property:
                        rows[member].append((provider, place))
                    elif member.startswith("shader"):
                        rows[member].append((provider, f"{place}.1"))

    # A version's own struct must not be chained with the structs that it gathers.
    gathering = {
        str(registry.members(name)[0])
        for name in registry.structs
        if re.fullmatch(r"VkPhysicalDeviceVulkan\d\dFeatures", name)
    }
    for name, ways in rows.items():
        ways.sort(key=lambda way: way[1].split(".")[0] not in gathering)
        rows[name] = ordered([way for at, way in enumerate(ways) if way[0] not in dict(ways[:at])])
    return rows


def extension_row(registry: Registry, name: str, rows: list[list[Way]]) -> str:
    least, needed = next(
        (version, needed)
        for version in VERSIONS
        if (needed := registry.dependencies(name, version)) is not None
    )
    promoted, successor = registry.promotion(name), "-"
    for ways in rows:
        if promoted and name in dict(ways):
            in_core = [asked for provider, asked in ways if provider <= promoted]
            # A promotion counts only if the version offers all that the extension does.
            if not in_core:
                promoted = None
            elif in_core[0] and (name, "") in ways:
                successor = in_core[0]
    return " ".join([least, promoted or "-", successor, *sorted(needed)])


def main(registry_path: str, grammar_path: str) -> None:
    registry = Registry(registry_path)
    kinds = json.loads(Path(grammar_path).read_text())["operand_kinds"]
    enumerants = next(kind["enumerants"] for kind in kinds if kind["kind"] == "Capability")
    numbers = {
        name: enumerant["value"]
        for enumerant in enumerants
        for name in [enumerant["enumerant"], *enumerant.get("aliases", [])]
    }

    capabilities: dict[str, list[Way]] = defaultdict(list)
    for entry in registry.root.findall("spirvcapabilities/*"):
        if entry.attrib["name"] in numbers:
            capabilities[str(numbers[entry.attrib["name"]])] += registry.ways(entry)
        else:
            print(f"the grammar has no capability {entry.attrib['name']}", file=sys.stderr)
    extensions = {
        entry.attrib["name"]: registry.ways(entry)
        for entry in registry.root.findall("spirvextensions/*")
    }
    choices = {key: ordered(ways) for key, ways in capabilities.items()} | extensions
    choices |= member_rows(registry)
    rows = {key: " ".join(map(":".join, ways)) for key, ways in choices.items() if ways}
    for name, extension in registry.extensions.items():
        if extension.get("type") == "device":
            rows[name] = extension_row(registry, name, list(choices.values()))

    header = next(
        name.tail or ""
        for entry in filter(for_vulkan, registry.root.findall("types/type"))
        for name in entry.findall("name")
        if name.text == "VK_HEADER_VERSION"
    )
    print(f"# Written by tests/tools/vulkan_table.py from the vk.xml of header {header.strip()}.")
    for key in sorted(rows):
        print(key, rows[key])


if __name__ == "__main__":
    main(*sys.argv[1:])
