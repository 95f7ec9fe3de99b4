package graph

// Handle carries a value through a public package without exporting it. A
// public type is declared as `type Shape graph.Handle[Blueprint]`: only this
// module can name Handle, so only it can convert back and look inside.
type Handle[T any] struct{ inner *T }

// Seal wraps a value.
func Seal[T any](inner *T) Handle[T] { return Handle[T]{inner} }

// BlueprintOf returns what a topology.Shape holds, or nil for the zero Shape.
func BlueprintOf[S ~struct{ inner *Blueprint }](shape S) *Blueprint {
	return Handle[Blueprint](shape).inner
}

// Of returns what a topology.Network holds, or nil for the zero Network.
func Of[N ~struct{ inner *Graph }](network N) *Graph { return Handle[Graph](network).inner }
