package ida

import (
	"math"
	"testing"
	"time"
)

func TestASlowFirstReadDoesNotSetThePace(t *testing.T) {
	var f forecast
	f.addWork(2048, 10*time.Second)
	if pace := f.pace(); math.Abs(pace/usualPace-1) > 0.01 {
		t.Errorf("after a wait for the disk, the pace is %g", pace)
	}
	f.addWork(4e6, 2*time.Second)
	if pace := f.pace(); math.Abs(pace/2e6-1) > 0.05 {
		t.Errorf("after real work, the pace is %g, want about 2e6", pace)
	}
}
