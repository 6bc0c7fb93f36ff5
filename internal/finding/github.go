package finding

import (
	"fmt"
	"strings"
)

// GitHub returns the workflow command that shows a finding as an annotation. It
// is one line with no ending, whatever the finding holds, so text from a
// repository can start no command of its own.
func (f Finding) GitHub() string {
	level := "notice"
	if f.Severity.AtLeast(Warning) {
		level = string(f.Severity)
	}
	line := ""
	if f.Line > 0 {
		line = fmt.Sprintf(",line=%d", f.Line)
	}
	return fmt.Sprintf("::%s file=%s%s,title=%s::%s", level, gitHubProperty(f.File), line,
		gitHubProperty("tenet ["+string(f.Reason)+"]"), gitHubData(f.Details()))
}

func gitHubData(text string) string {
	return strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace(text)
}

func gitHubProperty(text string) string {
	return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(gitHubData(text))
}
