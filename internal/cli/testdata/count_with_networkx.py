"""Print what NetworkX finds in each file: an edge list's links, or GraphML's nodes and links."""

import sys

import networkx

for path in sys.argv[1:]:
    if path.endswith(".graphml"):
        graph = networkx.read_graphml(path)
        print(graph.number_of_nodes(), graph.number_of_edges())
    else:
        print(networkx.read_edgelist(path, create_using=networkx.MultiGraph).size())
