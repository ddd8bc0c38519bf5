#!/usr/bin/env python3
"""Prints spirv-reflect-core/src/validate/requirements/generated.rs, in the types of registry.rs.

usage: vulkan_table.py vk.xml spirv.core.grammar.json
"""

import ast
import json
import re
import sys
import xml.etree.ElementTree as xml
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

VERSIONS = ["1.0", "1.1", "1.2", "1.3", "1.4"]
PROPERTY_STRUCTS = ["VkPhysicalDeviceSubgroupProperties", "VkPhysicalDeviceFloatControlsProperties"]

# The features that versions have in place of extensions that had none. vk.xml does not tie them
# together; VUID-VkDeviceCreateInfo-ppEnabledExtensionNames-04476, 02831 to 02834 and 10858 do.
SUCCESSORS = {
    "VK_KHR_shader_draw_parameters": "shaderDrawParameters",
    "VK_KHR_draw_indirect_count": "drawIndirectCount",
    "VK_KHR_sampler_mirror_clamp_to_edge": "samplerMirrorClampToEdge",
    "VK_EXT_descriptor_indexing": "descriptorIndexing",
    "VK_EXT_sampler_filter_minmax": "samplerFilterMinmax",
    "VK_KHR_push_descriptor": "pushDescriptor",
}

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


def member_masks(registry: Registry, member: str, is_property: bool) -> dict[str, int]:
    """What can be asked of a member, by name, and the bits that must be set for it."""
    if member == "supportedOperations":
        return {bit: mask for bit, mask in registry.values.items() if bit.startswith("VK_SUBGROUP_FEATURE_")}
    if member == "supportedStages":
        return {
            f"subgroupSupportedStages:{stage[1]}{stage[2]}": mask
            for bit, mask in registry.values.items()
            if (stage := re.fullmatch(r"VK_SHADER_STAGE_(\w+)_BIT(|_EXT|_KHR)", bit))
        }
    return {member: 1} if not is_property or member.startswith(("shader", "quad")) else {}


def member_rows(registry: Registry, is_property: bool) -> dict[str, list[Way]]:
    """The places of each feature, or of each property."""
    # A version's own struct must not be chained with the structs that it gathers, so it goes first.
    names = sorted(registry.structs, key=lambda it: not re.fullmatch(r"VkPhysicalDeviceVulkan\d\dFeatures", it))
    rows: dict[str, dict[str, str]] = defaultdict(dict)
    for name in names:
        extends = registry.structs[name].get("structextends", "").split(",")
        holds_features = name == "VkPhysicalDeviceFeatures" or "VkPhysicalDeviceFeatures2" in extends
        if not registry.providers[name] or not (name in PROPERTY_STRUCTS if is_property else holds_features):
            continue
        structure_type, members = registry.members(name)
        assert len(members) <= 64, "the facade's structs hold 64 members"
        for index, member in enumerate(members):
            for key, mask in member_masks(registry, member, is_property).items():
                place = f"StructMember {{ structure_type: {structure_type}, index: {index}, mask: {mask} }}"
                for provider in registry.providers[name]:
                    rows[key].setdefault(provider, place)
    return {key: ordered(list(places.items())) for key, places in rows.items()}


def rust_version(version: str) -> str:
    return f"({version.replace('.', ', ')})"


def rust_option(text: str | None) -> str:
    return f'Some("{text}")' if text else "None"


def rust_ways(ways: list[Way], spell: Callable[[str], str]) -> str:
    def provider(name: str) -> str:
        return f"Core({rust_version(name)})" if name in VERSIONS else f'Extension("{name}")'

    return "&[" + ", ".join(f"({provider(name)}, {spell(detail)})" for name, detail in ways) + "]"


def rust_promotion(registry: Registry, name: str, rows: list[list[Way]]) -> str:
    version = registry.promotion(name)
    # A promotion counts only if the version offers all that the extension does.
    if not version or any(name in dict(ways) and min(dict(ways)) > version for ways in rows):
        return "None"
    features = [
        feature.attrib["name"]
        for block in filter(for_vulkan, registry.extensions[name].findall("require"))
        for feature in block.findall("feature")
        # With a comma, a device need have only one of the list.
        if "depends" not in block.attrib and "," not in feature.attrib["name"]
    ]
    return (
        f"Some(Promotion {{ version: {rust_version(version)}, features: &{json.dumps(features)}, "
        f"successor: {rust_option(SUCCESSORS.get(name))} }})"
    )


def rust_extension(registry: Registry, name: str, rows: list[list[Way]]) -> str:
    least, needed = next(
        (version, needed)
        for version in VERSIONS
        if (needed := registry.dependencies(name, version)) is not None
    )
    return (
        f"DeviceExtension {{ least_version: {rust_version(least)}, dependencies: &{json.dumps(sorted(needed))}, "
        f"promotion: {rust_promotion(registry, name, rows)} }}"
    )


def print_table(name: str, row_type: str, rows: dict[int, str] | dict[str, str]) -> None:
    print(f"\npub(super) static {name}: &[({row_type})] = &[")
    for key, row in sorted(rows.items()):
        print(f"    ({json.dumps(key)}, {row}),")
    print("];")


def main(registry_path: str, grammar_path: str) -> None:
    registry = Registry(registry_path)
    kinds = json.loads(Path(grammar_path).read_text())["operand_kinds"]
    enumerants = next(kind["enumerants"] for kind in kinds if kind["kind"] == "Capability")
    numbers = {
        name: enumerant["value"]
        for enumerant in enumerants
        for name in [enumerant["enumerant"], *enumerant.get("aliases", [])]
    }

    capabilities: dict[int, list[Way]] = defaultdict(list)
    for entry in registry.root.findall("spirvcapabilities/*"):
        if entry.attrib["name"] in numbers:
            capabilities[numbers[entry.attrib["name"]]] += registry.ways(entry)
        else:
            print(f"the grammar has no capability {entry.attrib['name']}", file=sys.stderr)
    extensions = {
        entry.attrib["name"]: registry.ways(entry)
        for entry in registry.root.findall("spirvextensions/*")
    }
    features, properties = member_rows(registry, False), member_rows(registry, True)
    choices = [*capabilities.values(), *extensions.values(), *features.values(), *properties.values()]
    device_extensions = {
        name: rust_extension(registry, name, choices)
        for name, extension in registry.extensions.items()
        if extension.get("type") == "device"
    }

    header = next(
        name.tail or ""
        for entry in filter(for_vulkan, registry.root.findall("types/type"))
        for name in entry.findall("name")
        if name.text == "VK_HEADER_VERSION"
    )
    print(f"// Written by tests/tools/vulkan_table.py from the vk.xml of header {header.strip()}.\n")
    print("use super::registry::Provider::{Core, Extension};")
    print("use super::registry::{DeviceExtension, ReportedIn, Promotion, StructMember, Way};")
    by_number = {key: rust_ways(ordered(ways), rust_option) for key, ways in capabilities.items() if ways}
    print_table("CAPABILITIES", "u32, &[Way]", by_number)
    by_name = {key: rust_ways(ways, rust_option) for key, ways in extensions.items() if ways}
    print_table("SPIRV_EXTENSIONS", "&str, &[Way]", by_name)
    for name, rows in [("FEATURES", features), ("PROPERTIES", properties)]:
        print_table(name, "&str, &[ReportedIn]", {key: rust_ways(ways, str) for key, ways in rows.items()})
    print_table("DEVICE_EXTENSIONS", "&str, DeviceExtension", device_extensions)


if __name__ == "__main__":
    main(*sys.argv[1:])
