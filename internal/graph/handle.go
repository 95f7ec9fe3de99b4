package graph

// Handle carries a value through a public type without exporting it. The type embeds
// a Handle under an unexported alias, so only this module can put a value in or look at it.
type Handle[T any] struct{ inner *T } //nolint:unused // used through the constraints below, which the linter does not follow

func (h Handle[T]) held() *T       { return h.inner }  //nolint:unused // as above
func (h *Handle[T]) hold(inner *T) { h.inner = inner } //nolint:unused // as above

// Seal returns a value of a type that embeds a Handle, as in Seal[topology.Shape](blueprint).
func Seal[Public, T any, Pointer interface {
	*Public
	hold(*T)
}](inner *T) Public {
	var sealed Public
	Pointer(&sealed).hold(inner)
	return sealed
}

// BlueprintOf returns what a topology.Shape holds, or nil for the zero Shape.
func BlueprintOf[Shape interface{ held() *Blueprint }](shape Shape) *Blueprint { return shape.held() }

// Of returns what a topology.Network holds, or nil for the zero Network.
func Of[Network interface{ held() *Graph }](network Network) *Graph { return network.held() }
