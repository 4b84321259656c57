from remnic_ci.core.graphs import components, cycles, shortest_path

GRAPH = {"a": ["b"], "b": ["c", "d"], "c": ["b"], "d": []}


def test_a_component_comes_after_those_that_it_points_to():
    assert components(GRAPH) == [["d"], ["b", "c"], ["a"]]


def test_a_node_that_points_to_itself_is_a_cycle():
    assert cycles({"a": ["a"], "b": ["a"]}) == [["a"]]


def test_a_long_chain_needs_no_recursion():
    ring = {str(number): [str((number + 1) % 5000)] for number in range(5000)}
    assert cycles(ring) == [sorted(ring)]


def test_the_shortest_path_names_both_ends():
    assert shortest_path("a", "d", GRAPH.get) == ["a", "b", "d"]


def test_there_is_no_path_against_the_arrows():
    assert shortest_path("c", "a", GRAPH.get) == []
