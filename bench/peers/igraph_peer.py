"""Times igraph on an edge list, and prints the seconds and the mean distance.

Usage: igraph_peer.py distance|load EDGES SOURCES
"""

import statistics
import sys
import time

import igraph


def by_distances(graph: igraph.Graph, sources: list[int]) -> float:
    """Searches from each source. Closeness is the same search, for some of them."""
    if len(sources) == graph.vcount():
        return float(graph.average_path_length(directed=False))
    return statistics.fmean(1 / closeness for closeness in graph.closeness(sources))


def by_load(graph: igraph.Graph, sources: list[int]) -> float:
    """Finds each link's betweenness. Their sum counts half of every pair's hops."""
    some = None if len(sources) == graph.vcount() else sources
    betweenness: list[float] = graph.edge_betweenness(directed=False, sources=some)
    pairs: int = len(sources) * (graph.vcount() - 1)
    return 2 * sum(betweenness) / pairs


def main(task: str, path: str, count: int) -> None:
    """Runs one task from evenly spread sources."""
    graph = igraph.Graph.Read_Edgelist(path, directed=False)
    sources = [i * graph.vcount() // count for i in range(count)]
    measure = {"distance": by_distances, "load": by_load}[task]
    start = time.perf_counter()
    mean = measure(graph, sources)
    print(time.perf_counter() - start, mean)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
