package opensm_test

import (
	"testing"

	"toposweep/explorer"
)

// Tables are refused as bad input, or carry all traffic: two switches with a host each exchange half of it.
func FuzzTables(f *testing.F) {
	fabric := wiring{{"H0", "S1:2"}, {"H1", "S0:2"}}
	for _, l := range []layout{openSM, dumpFTS, bare} {
		f.Add(l.print([][]string{{"1", "2"}, {"2", "1"}}))
		f.Add(l.print([][]string{{"2", "2"}, {"2", "1"}}))
	}
	f.Fuzz(func(t *testing.T, tables string) {
		evaluation, err := explorer.Evaluate(t.Context(), designOf(t, fabric.dump(0), tables))
		if err != nil {
			if !explorer.IsBadInput(err) {
				t.Errorf("not an input error: %v", err)
			}
			return
		}
		if load := evaluation.Result.MaxChannelLoad; load == nil || *load != 0.5 {
			t.Errorf("the tables were taken, and the load is %v", load)
		}
	})
}
