package main

import (
	"slices"
	"testing"
)

func TestOnlySignificantLargeRisesCount(t *testing.T) {
	const table = `goos: linux
,base,,tree,,,
,sec/op,CI,sec/op,CI,vs base,P
Slower/mesh-2,1.0,1%,1.2,1%,+20.00%,p=0.002 n=6
Slightly-2,1.0,1%,1.03,1%,+3.00%,p=0.002 n=6
Noisy-2,1.0,40%,1.3,40%,~,p=0.310 n=6
Faster-2,1.0,1%,0.5,1%,-50.00%,p=0.002 n=6
New-2,,,1.0,1%
geomean,1.0,,1.2,,+20.00%,
`
	if got, err := slowdowns([]byte(table), 10); err != nil || !slices.Equal(got, []string{"Slower/mesh-2"}) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := slowdowns([]byte("goos: linux\n"), 10); err == nil {
		t.Error("a comparison of nothing passed")
	}
}
