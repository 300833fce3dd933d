"""What an embedded Chroma neglects in the files of its graphs."""

import os
import struct
from pathlib import Path

import numpy as np

# The start of `header.bin`: its version, the number of nodes, a node's size, and where a node's vector ends and starts.
HEADER = struct.Struct("<i16x4Q")
KNOWN_VERSION = 1
LINKS_SIZE = struct.Struct("<I")


def are_whole(folder: Path) -> bool:
    """Chroma writes them in place and never syncs them, so a kill or a power cut can leave one short or zeroed.

    It reads them unchecked: it takes what is missing from whatever lay in memory, and a lost link crashes the process.
    """
    return all(_is_whole(header.parent) for header in folder.glob("*/header.bin"))


def cut_off_stray_memory(folder: Path) -> None:
    """Chroma saves room that it has not used with whatever lay in that memory, which may be an unmasked message."""
    for header in folder.glob("*/header.bin"):
        version, count, node_size, *_ = HEADER.unpack_from(header.read_bytes())
        # The vectors' lengths are set and used only with the cosine distance.
        for name, used in (("data_level0.bin", count * node_size), ("length.bin", 0)):
            if version == KNOWN_VERSION and header.with_name(name).stat().st_size > used:
                os.truncate(header.with_name(name), used)


def _is_whole(graph: Path) -> bool:
    try:
        version, count, node_size, vector_end, vector_start = HEADER.unpack_from((graph / "header.bin").read_bytes())
        if version != KNOWN_VERSION or not count:
            return True  # Chroma itself refuses a version that it does not know.
        nodes = np.memmap(graph / "data_level0.bin", dtype=np.uint8, mode="r", shape=(count, node_size))
        vectors = nodes[:, vector_start:vector_end].view("<f4")
        have_unit_length = np.allclose(np.einsum("ij,ij->i", vectors, vectors), 1, atol=0.02)
        return have_unit_length and _holds_links_of(count, (graph / "link_lists.bin").read_bytes())
    except (FileNotFoundError, OverflowError, ValueError, struct.error):
        return False


def _holds_links_of(count: int, links: bytes) -> bool:
    """Each node's links follow their size, and the last node's end the file."""
    position = 0
    for _ in range(count):
        position += LINKS_SIZE.size + LINKS_SIZE.unpack_from(links, position)[0]
    return position == len(links)
