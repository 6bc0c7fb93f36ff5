package github

import "github.com/tenet/tenet/internal/git"

// Home returns HOST/OWNER/NAME for the remote that pull requests are made to, or ""
// if none is on a host. It never holds a URL's credentials.
func Home(remotes []git.Remote) string {
	if repos := reposOf(remotes); len(repos) > 0 {
		return repos[0].String()
	}
	return ""
}
