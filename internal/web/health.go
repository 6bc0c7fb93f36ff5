package web

import (
	"github.com/tenet/tenet/internal/verify"
	"github.com/tenet/tenet/internal/wire"
)

func healthView() view {
	return view{name: "health", title: "Health", show: showHealth}
}

func showHealth(r *request) (any, error) {
	req, err := wire.CheckRequest(r.p, nil)
	if err != nil {
		return nil, err
	}
	return verify.Status(r.p, req)
}
