package mine

import "github.com/tenet/tenet/internal/project"

// addPulls adds what is known of each change's pull request, and returns what the
// user should be told of it.
func addPulls(_ *project.Project, _ []*change) (notice string) {
	return gitAlone
}
