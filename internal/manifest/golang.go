package manifest

import (
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

func readGoMod(m *Manifest, text string) error {
	// The lax parser lets through directives newer than this program, but skips toolchain.
	f, err := modfile.Parse("go.mod", []byte(text), nil)
	if err != nil {
		if f, err = modfile.ParseLax("go.mod", []byte(text), nil); err != nil {
			return err
		}
	}
	if f.Module != nil {
		m.Name = f.Module.Mod.Path
	}
	if f.Go != nil {
		m.floor("go", f.Go.Version, f.Go.Syntax.Start.Line)
	}
	if f.Toolchain != nil && f.Toolchain.Name != "default" {
		m.pin("go", strings.TrimPrefix(f.Toolchain.Name, "go"), f.Toolchain.Syntax.Start.Line)
	}
	for _, r := range f.Require {
		replaced := slices.ContainsFunc(f.Replace, func(by *modfile.Replace) bool { return by.Old.Path == r.Mod.Path })
		m.depend(Dependency{Name: r.Mod.Path, Version: r.Mod.Version, Line: r.Syntax.Start.Line, Indirect: r.Indirect, Unlocked: replaced})
	}
	return nil
}
