package main

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// goVersion matches a tag such as v1.2.3 or v1.2.3-rc.1, or the pseudo-version of a commit after one.
var goVersion = regexp.MustCompile(`^v(?P<release>\d+\.\d+\.\d+)` +
	`(?:-(?P<phase>alpha|beta|rc)(?:\.?(?P<number>\d{1,9}))?)?` +
	`(?:[-.](?:0\.)?(?P<time>\d{14})-(?P<commit>[0-9a-f]{12}))?` +
	`(?:\+(?P<dirty>dirty))?$`)

var pythonPhases = map[string]string{"alpha": "a", "beta": "b", "rc": "rc"}

// pythonVersion returns a version of the module in the normal form of PEP 440, so that both sort alike.
func pythonVersion(version string) (string, error) {
	match := goVersion.FindStringSubmatch(version)
	if match == nil {
		return "", fmt.Errorf("the version %s has no form for Python: use a tag such as v1.2.3 or v1.2.3-rc.1", version)
	}
	part := func(name string) string { return match[goVersion.SubexpIndex(name)] }

	public := part("release")
	if part("phase") != "" {
		number, _ := strconv.Atoi(cmp.Or(part("number"), "0"))
		public += pythonPhases[part("phase")] + strconv.Itoa(number)
	}
	var local []string
	if part("time") != "" {
		// Such a commit comes after the pre-release that it names, but before a release.
		if part("phase") != "" {
			public += ".post0"
		}
		public += ".dev" + part("time")
		// Without a letter, a hash of digits alone would be a number, and lose its leading zeros.
		local = append(local, "g"+part("commit"))
	}
	if part("dirty") != "" {
		local = append(local, "dirty")
	}
	if local == nil {
		return public, nil
	}
	return public + "+" + strings.Join(local, "."), nil
}
