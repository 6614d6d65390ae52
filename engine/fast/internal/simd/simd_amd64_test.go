package simd

import (
	"testing"

	"golang.org/x/sys/cpu"
)

// A virtual machine may hide any one feature, whatever the others are.
func TestALevelNeedsEachFeatureThatItUses(t *testing.T) {
	x, actual := &cpu.X86, cpu.X86
	defer func() { cpu.X86 = actual }()
	features := []struct {
		name    string
		present *bool
		without Level
	}{
		{"AVX2", &x.HasAVX2, Portable}, {"BMI1", &x.HasBMI1, Portable}, {"POPCNT", &x.HasPOPCNT, Portable},
		{"AVX512F", &x.HasAVX512F, AVX2}, {"AVX512BW", &x.HasAVX512BW, AVX2},
		{"AVX512VBMI", &x.HasAVX512VBMI, AVX2}, {"AVX512VBMI2", &x.HasAVX512VBMI2, AVX2},
	}
	for _, hidden := range features {
		for _, f := range features {
			*f.present = f != hidden
		}
		if got := Best(); got != hidden.without {
			t.Errorf("without %s the level is %s", hidden.name, got)
		}
	}
}
