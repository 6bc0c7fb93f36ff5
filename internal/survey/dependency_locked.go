package survey

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tenet/tenet/internal/finding"
	"github.com/tenet/tenet/internal/manifest"
)

// lockedCopies returns each version of a name in the lockfile in dir, the last
// listed first. They have no folder yet.
func lockedCopies(ecosystem manifest.Ecosystem, root, dir, lockfile, name string) []Copy {
	locked := manifest.Locked(lockfile, contentIn(root, dir, lockfile))
	var copies []Copy
	for _, spelled := range slices.Sorted(maps.Keys(locked)) {
		if ecosystem.Normalize(spelled) == ecosystem.Normalize(name) {
			for _, version := range slices.Backward(locked[spelled]) {
				copies = append(copies, Copy{Name: spelled, Version: version})
			}
		}
	}
	return copies
}

// crateCopies finds the locked versions, that which Cargo.toml asks for first.
func crateCopies(root, dir, name string) []Copy {
	copies := lockedCopies(manifest.Cargo, root, dir, "Cargo.lock", name)
	for i := range copies {
		if c := &copies[i]; !placeCrate(c, root, dir) {
			c.problem = finding.Fail("not-installed", "Cargo.lock names %s %s, which is in neither vendor nor Cargo's registry", c.Name, c.Version).
				WithHint("cargo check")
		}
	}
	m := manifest.Read("Cargo.toml", contentIn(root, dir, "Cargo.toml"))
	asked := slices.IndexFunc(copies, func(c Copy) bool {
		return slices.ContainsFunc(m.Dependencies, func(d manifest.Dependency) bool {
			constraint, ok := manifest.Cargo.ParseConstraint(d.Version)
			return ok && m.Matches(d, c.Name) && constraint.Allows(c.Version)
		})
	})
	if asked > 0 {
		copies[0], copies[asked] = copies[asked], copies[0]
	}
	return copies
}

func placeCrate(c *Copy, root, dir string) bool {
	folder := c.Name + "-" + c.Version
	// cargo vendor leaves the version off the folder of a crate's newest.
	bare := filepath.Join(dir, "vendor", c.Name)
	if c.at(filepath.Join(dir, "vendor", folder), root) ||
		manifest.Read("Cargo.toml", contentIn(root, bare, "Cargo.toml")).Version == c.Version && c.at(bare, root) {
		return true
	}
	sources := filepath.Join(toolHome(os.Getenv("CARGO_HOME"), ".cargo"), "registry", "src")
	return slices.ContainsFunc(entriesIn(sources, sources), func(registry string) bool {
		return c.at(filepath.Join(registry, folder), sources)
	})
}

func composerCopies(root, dir, name string) []Copy {
	for _, c := range lockedCopies(manifest.Composer, root, dir, "composer.lock", name) {
		if c.at(filepath.Join(dir, "vendor", c.Name), root) {
			return []Copy{c}
		}
	}
	return nil
}

func gemCopies(root, dir, name string) []Copy {
	var copies []Copy
	for _, c := range lockedCopies(manifest.RubyGems, root, dir, "Gemfile.lock", name) {
		if slices.ContainsFunc(entriesIn(root, dir, "vendor", "bundle", "ruby"), func(ruby string) bool {
			return c.at(filepath.Join(ruby, "gems", c.Name+"-"+c.Version), root)
		}) {
			copies = append(copies, c)
		}
	}
	return copies
}

// vendoredCopies finds a folder that was copied in with no package manager.
func vendoredCopies(root, dir, name string) []Copy {
	for vendor := range strings.FieldsSeq("vendor _vendor third_party third-party") {
		if c := (Copy{Name: name}); c.at(filepath.Join(dir, vendor, name), root) {
			return []Copy{c}
		}
	}
	return nil
}
