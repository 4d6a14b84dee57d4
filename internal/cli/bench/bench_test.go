package bench

import "testing"

// Only a change to what a search does may change this. Its commit gives the new number and the reason.
const signature = 33334614

func TestSignature(t *testing.T) {
	var sum int64
	for _, c := range Cases() {
		r, err := c.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		sum += r.Expanded
	}
	if sum != signature {
		t.Errorf("the signature is %d, want %d", sum, signature)
	}
}
