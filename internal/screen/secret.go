package screen

import (
	"slices"
	"strings"
)

// Secrets returns the credentials in text, in order and with no overlap.
func Secrets(text string) []Hit {
	return ordered(slices.Concat(privateKeys(text), providerTokens(text), urlPasswords(text), namedValues(text)))
}

// SecretValue reports whether a constant's value is better not copied anywhere.
// Since nothing fails on its word, the name of a credential is evidence enough.
func SecretValue(name, value string) bool {
	bare := strings.Trim(value, "\"'`")
	return len(Secrets(value)) > 0 || credentialName(name) && len(bare) >= 6 && strings.Trim(bare, "0123456789_. *") != ""
}

// privateKeys finds the body of each PEM key. Its lines may be indented, quoted,
// escaped or part of a diff, and its end may be cut off.
func privateKeys(text string) []Hit {
	var hits []Hit
	for _, at := range occurrences(text, "PRIVATE KEY") {
		lead, _ := lineAround(text, at)
		if begin := strings.LastIndex(lead, "-----"); begin < 0 || !strings.HasPrefix(lead[begin:], "-----BEGIN ") {
			continue
		}
		h := Hit{What: "a private key"}
		// Headers, such as the cipher's name, may come before the body.
		for i, limit := at, at+160; i < min(limit, len(text)); i++ {
			if strings.HasPrefix(text[i:], "-----END") {
				if h.End > 0 {
					h.End = len(strings.TrimRight(text[:i], " \t\r\n+-"))
				}
				break
			}
			end := runEnd(text, i, "+/=")
			if line := text[i:end]; len(line) >= 40 && (h.End > 0 || !placeholder(line) && !hasAnyPrefix(text[end:], "...", "…")) {
				if h.End == 0 {
					h.Start = i
				}
				h.End, limit = end, end+100
			}
			i = max(i, end-1)
		}
		if h.End > h.Start {
			hits = append(hits, h)
		}
	}
	return hits
}

// urlPasswords finds the password in scheme://user:password@host.
func urlPasswords(text string) []Hit {
	var hits []Hit
	for _, at := range occurrences(text, "://") {
		at += len("://")
		authority := after(text, at)
		if end := strings.IndexAny(authority, "/ \t\r\n\"'`"); end >= 0 {
			authority = authority[:end]
		}
		sign := strings.LastIndexByte(authority, '@')
		user, password, _ := strings.Cut(authority[:max(sign, 0)], ":")
		if len(password) < 6 || password == user || hasAnyPrefix(password, "$", "%") || strings.ContainsAny(password, "<>{}[]()") || placeholder(password) {
			continue
		}
		host := strings.ToLower(strings.TrimRight(authority[sign+1:runEnd(authority, sign+1, ".-")], "."))
		local := !strings.Contains(host, ".") || hasAnyPrefix(host, "127.", "0.0.0.0") || strings.Contains(host, "example") ||
			hasAnySuffix(host, ".local", ".localhost", ".test", ".invalid", ".docker.internal")
		spelled := containsAny(strings.ToLower(password), "password", "passwd", "secret", "token") || !strings.ContainsAny(password, "0123456789!#")
		if random(password) || !local && !spelled {
			hits = append(hits, Hit{Start: at + len(user) + 1, End: at + sign, What: "a password in a URL"})
		}
	}
	return hits
}

// namedValues finds random values that follow the name of a credential, as in
// API_KEY=..., "password": "...", "the token is ..." and "Bearer ...".
func namedValues(text string) []Hit {
	var hits []Hit
	for i := 0; i < len(text); i++ {
		if !isAlnum(text[i]) {
			continue
		}
		end := runEnd(text, i, "_-")
		if end-i >= 3 && end-i <= 80 {
			if h, ok := valueAfter(text, end); ok && credentialName(text[max(0, i-len("access ")):end]) {
				hits, end = append(hits, h), h.End
			}
		}
		i = end
	}
	return hits
}

// valueAfter returns the random value that the word ending at an offset is given.
func valueAfter(text string, at int) (Hit, bool) {
	start := at
	for start < min(len(text), at+40) && strings.IndexByte(" \t\"'`*:=>|\\", text[start]) >= 0 {
		if start++; hasAnyPrefix(text[start-1:], " is ", " string ", " str ") {
			start = runEnd(text, start, "")
		}
	}
	end := runEnd(text[:min(len(text), start+longestToken)], start, "_-+/=.~!@#$%^&")
	if start == at || end-start < 12 {
		return Hit{}, false
	}
	value := text[start:end]
	if lead, _ := lineAround(text, start); strings.Contains(lead, "://") && text[at] == '=' {
		value, _, _ = strings.Cut(value, "&")
	}
	reference := hasAnyPrefix(value, "$", "/", "./", "~", "@", "0x", "pk_", "phc_") || hasAnyPrefix(text[end:], "(", "…", "*") ||
		strings.Count(value, ".") > 1 && strings.HasPrefix(value, "eyJ") // providerTokens has judged it
	if reference || placeholder(value) {
		return Hit{}, false
	}
	value = strings.TrimRight(value, ".")
	return Hit{Start: start, End: start + len(value), What: "a credential"}, random(value)
}

// credentialName reports whether text ends with a name for a credential.
func credentialName(text string) bool {
	name := strings.ToLower(strings.Map(func(r rune) rune {
		if strings.ContainsRune("_-. ", r) {
			return -1
		}
		return r
	}, text))
	return hasAnySuffix(name, "secret", "token", "password", "passwd", "passphrase", "dbpass", "pwd", "bearer", "credential", "credentials",
		"apikey", "secretkey", "accesskey", "privatekey", "authkey", "signingkey", "encryptionkey", "masterkey", "accountkey", "secretkeybase") &&
		!containsAny(name, "public", "publishable", "pagetoken", "nexttoken", "continuation", "csrf")
}
