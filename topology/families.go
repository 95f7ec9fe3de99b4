package topology

// families is the table of all families, in the order that they are listed.
var families = []*family{
	&line,
	&ring,
	&mesh,
	&torus,
	&hypercube,
	&hyperx,
	&dragonfly,
	&singlestage,
	&bus,
	&crossbar,
	&omega,
	&multicube,
	&benes,
	&multistage,
	&file,
}
