package work

// growthOrder is the n of Growth.
const growthOrder = 64

// Growth returns (1 + x/n)^n, which stands in for exp(x) in a search: it is quicker,
// and rounds alike on every processor. Far from 0 it levels off, and so stays positive and finite.
func Growth(x float64) float64 {
	y := 1 + min(max(x/growthOrder, -0.5), growthOrder)
	y *= y
	y *= y
	y *= y
	y *= y
	y *= y
	return y * y
}
