// Package safefile is the only package that writes files. A write is atomic,
// stays inside the repository, and keeps the file's mode, links and encoding.
package safefile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Write replaces or creates the file at path, so that a reader or a crash sees
// the old content or the new, and the new is on disk when Write returns. A file
// that exists keeps its mode; a new one gets perm, less the umask.
func Write(path string, data []byte, perm fs.FileMode) error {
	return write(path, data, perm, true)
}

// WriteVolatile is Write without waiting for the disk, for a file that can be
// made again.
func WriteVolatile(path string, data []byte, perm fs.FileMode) error {
	return write(path, data, perm, false)
}

func write(path string, data []byte, perm fs.FileMode, durable bool) error {
	temp, err := stage(path, data, staging{perm: perm, keepMode: true, durable: durable})
	if err != nil {
		return err
	}
	if err := atomic.ReplaceFile(temp, path); err != nil {
		_ = os.Remove(temp)
		return err
	}
	if durable {
		syncDir(filepath.Dir(path))
	}
	return nil
}

type staging struct {
	perm fs.FileMode
	// keepMode prefers the mode of the file that is there to perm.
	keepMode, durable bool
}

// stage writes data to a temporary file beside path, and returns its name.
func stage(path string, data []byte, how staging) (name string, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	temp, err := createBeside(path, how.perm)
	if err != nil {
		return "", err
	}
	if old, statErr := os.Stat(path); statErr == nil && how.keepMode {
		err = temp.Chmod(old.Mode().Perm())
	}
	if err == nil {
		_, err = temp.Write(data)
	}
	if err == nil && how.durable {
		err = temp.Sync()
	}
	if err = cmp.Or(err, temp.Close()); err != nil {
		_ = os.Remove(temp.Name())
		return "", err
	}
	return temp.Name(), nil
}

// syncDir makes a rename durable where the platform can sync a folder.
func syncDir(dir string) {
	if d, err := os.Open(dir); err == nil {
		_ = d.Sync()
		_ = d.Close()
	}
}

// IsTemp reports whether a file's base name is that of a write in progress.
func IsTemp(base string) bool {
	is, _ := filepath.Match(".tenet-????????.tmp", base) // the pattern is valid
	return is
}

// createBeside opens a new temporary file in path's folder. os.CreateTemp would
// ignore the umask and make it private.
func createBeside(path string, perm fs.FileMode) (*os.File, error) {
	for {
		name := filepath.Join(filepath.Dir(path), ".tenet-"+RandomName(8)+".tmp")
		f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
		if !errors.Is(err, fs.ErrExist) {
			return f, err
		}
	}
}

// Probe returns why no file can be created in the folder dir, or nil. It leaves nothing there.
func Probe(dir string) error {
	f, err := createBeside(filepath.Join(dir, "probe"), 0o600)
	if err != nil {
		return Cause(err)
	}
	_, err = f.WriteString("\n") // a full disk still has room for an empty file
	_ = f.Close()
	_ = os.Remove(f.Name())
	return Cause(err)
}
