package store

import (
	"os"
	"testing"
)

func TestAFullDiskIsRecognised(t *testing.T) {
	// Wine shows Linux's files as the drive Z, among them a device that is always full.
	device, err := os.OpenFile(`Z:\dev\full`, os.O_WRONLY, 0)
	if err != nil {
		t.Skip("only Wine has a device that is always full")
	}
	if _, err := device.WriteString("table"); !IsDiskFull(err) {
		t.Errorf("%v is not recognised", err)
	}
	device.Close()
	if _, err := device.WriteString("table"); IsDiskFull(err) {
		t.Errorf("%v is taken for a full disk", err)
	}
}
