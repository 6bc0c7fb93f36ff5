package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const pnpmVersion = "10.18.0"

// install puts the pinned version of a client in its own folder below root,
// unless it is there already.
func install(c client, root string) error {
	dir := filepath.Join(root, c.name)
	if installedVersion(dir, c.npm) == c.version && (c.held == nil || installedVersion(dir, "pnpm") == pnpmVersion) {
		return nil
	}
	fmt.Printf("installing %s@%s in %s\n", c.npm, c.version, dir)
	manifest := object{"private": true, "dependencies": object{c.npm: c.version}}
	cmd := exec.Command("npm", "install", "--no-audit", "--no-fund")
	if c.held != nil {
		manifest["devDependencies"] = object{"pnpm": pnpmVersion}
		manifest["pnpm"] = object{"overrides": c.held}
		cmd = exec.Command("npx", "--yes", "pnpm@"+pnpmVersion, "install", "--no-frozen-lockfile", "--config.node-linker=hoisted")
	}
	if err := writeFile(filepath.Join(dir, "package.json"), encode(manifest)); err != nil {
		return err
	}
	cmd.Dir = dir
	_, err := output(cmd)
	return err
}

// installedVersion is empty if the package is absent or cannot be read.
func installedVersion(dir, name string) string {
	var manifest struct{ Version string }
	data, err := os.ReadFile(filepath.Join(dir, "node_modules", name, "package.json"))
	if err != nil || json.Unmarshal(data, &manifest) != nil {
		return ""
	}
	return manifest.Version
}
