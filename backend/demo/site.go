package demo

import (
	"crypto/rand"
	_ "embed" // for the pages
	"fmt"
	"html"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"
)

var (
	//go:embed site/head.html
	head string
	//go:embed site/form.html
	formPage string
	//go:embed site/booked.html
	bookedPage string
)

// sitePath keeps the demo's pages apart, in memory, from other sites on loopback.
const sitePath = "/bobby-demo/"

// usualAddress is tried first, so that the routine which the demo saves finds the site again.
const usualAddress = "127.0.0.1:17777"

// Site is the sample site. It keeps its own record, so the demo need not take bobby's word.
type Site struct {
	URL    string
	server *http.Server

	mu       sync.Mutex
	bookings []booking
}

type booking struct {
	reference string
	form      url.Values
}

// StartSite serves the sample site on a free loopback port.
func StartSite() (*Site, error) {
	listener, err := net.Listen("tcp", usualAddress)
	if err != nil {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot serve the sample site: %w", err)
	}
	s := &Site{URL: "http://" + listener.Addr().String() + sitePath + "book"}

	mux := http.NewServeMux()
	mux.HandleFunc("GET "+sitePath+"book", func(w http.ResponseWriter, _ *http.Request) {
		writePage(w, formPage, "Book a study room", "")
	})
	mux.HandleFunc("POST "+sitePath+"book", s.book)
	mux.HandleFunc("GET "+sitePath+"booked", func(w http.ResponseWriter, r *http.Request) {
		writePage(w, bookedPage, "Your room is booked", r.FormValue("reference"))
	})
	s.server = &http.Server{Handler: mux, ReadHeaderTimeout: time.Minute}
	go func() { _ = s.server.Serve(listener) }()
	return s, nil
}

// writePage does without html/template, which would make the linker keep every method of the program.
func writePage(w http.ResponseWriter, page, title, reference string) {
	// A failed write means that the browser has gone, which the journey reports.
	_, _ = strings.NewReplacer("{title}", title, "{reference}", html.EscapeString(reference)).WriteString(w, head+page)
}

// Close stops serving.
func (s *Site) Close() error { return s.server.Close() }

func (s *Site) book(w http.ResponseWriter, r *http.Request) {
	if err := r.ParseForm(); err != nil {
		http.Error(w, "the form could not be read", http.StatusBadRequest)
		return
	}
	reference := "LIB-" + rand.Text()[:5]
	s.mu.Lock()
	s.bookings = append(s.bookings, booking{reference, r.PostForm})
	s.mu.Unlock()
	http.Redirect(w, r, "booked?reference="+reference, http.StatusSeeOther)
}

// takeBookings returns the bookings made since the last call.
func (s *Site) takeBookings() []booking {
	s.mu.Lock()
	defer s.mu.Unlock()
	taken := s.bookings
	s.bookings = nil
	return taken
}
