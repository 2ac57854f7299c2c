package driver

import "context"

// Remote carries files to and from a browser that another program started on another machine.
type Remote interface {
	// Upload sends local files there, and returns their paths on that machine.
	Upload(ctx context.Context, paths []string) ([]string, error)
	// Download fetches the file that the browser saved at a path, and returns the local copy's.
	Download(path string) (string, error)
}

// Reachable returns the paths under which the browser can read some local files.
func (o Options) Reachable(ctx context.Context, paths []string) ([]string, error) {
	if o.Remote == nil {
		return paths, nil
	}
	return o.Remote.Upload(ctx, paths)
}
