"""What an embedded Chroma neglects in the files of its graphs."""

import os
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

# The start of `header.bin`: its version, the number of nodes, a node's size, and where a node's vector ends and starts.
HEADER = struct.Struct("<i16x4Q")
KNOWN_VERSION = 1
LINKS_SIZE = struct.Struct("<I")


class Graph(NamedTuple):
    folder: Path
    node_count: int
    node_size: int
    vector_end: int
    vector_start: int


def are_whole(folder: Path) -> bool:
    """Chroma writes them in place and never syncs them, so a kill or a power cut can leave one short or zeroed.

    It reads them unchecked: it takes what is missing from whatever lay in memory, and a lost link crashes the process.
    """
    try:
        return all(_is_whole(graph) for graph in _graphs_in(folder) if graph.node_count)
    except (FileNotFoundError, OverflowError, ValueError, struct.error):
        return False


def cut_off_stray_memory(folder: Path) -> None:
    """Chroma saves room that it has not used with whatever lay in that memory, which may be an unmasked message."""
    for graph in _graphs_in(folder):
        # The vectors' lengths are set and used only with the cosine distance.
        for name, used in (("data_level0.bin", graph.node_count * graph.node_size), ("length.bin", 0)):
            if (graph.folder / name).stat().st_size > used:
                os.truncate(graph.folder / name, used)


def _graphs_in(folder: Path) -> Iterator[Graph]:
    """Those of the known version. Chroma itself refuses a version that it does not know."""
    for header in folder.glob("*/header.bin"):
        version, *layout = HEADER.unpack_from(header.read_bytes())
        if version == KNOWN_VERSION:
            yield Graph(header.parent, *layout)


def _is_whole(graph: Graph) -> bool:
    shape = graph.node_count, graph.node_size
    nodes = np.memmap(graph.folder / "data_level0.bin", dtype=np.uint8, mode="r", shape=shape)
    vectors = nodes[:, graph.vector_start : graph.vector_end].view("<f4")
    have_unit_length = np.allclose(np.einsum("ij,ij->i", vectors, vectors), 1, atol=0.02)
    return have_unit_length and _holds_links_of(graph.node_count, (graph.folder / "link_lists.bin").read_bytes())


def _holds_links_of(count: int, links: bytes) -> bool:
    """Each node's links follow their size, and the last node's end the file."""
    position = 0
    for _ in range(count):
        position += LINKS_SIZE.size + LINKS_SIZE.unpack_from(links, position)[0]
    return position == len(links)
