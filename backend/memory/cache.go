package memory

import (
	"container/list"
	"sync"

	"bobby/backend/config"
)

// A site's weight is an upper estimate of its memory: its text, its records,
// and the ranking indexes that questions have built so far.
const (
	weightPerByte    = 1
	weightPerRecord  = 384
	weightPerIndexed = 2560
)

func (s *site) weight() int {
	indexed := s.index.size.Load()
	for _, p := range s.Pages {
		indexed += p.index.size.Load()
	}
	return s.summary.Bytes*weightPerByte + s.summary.Records*weightPerRecord + int(indexed)*weightPerIndexed
}

// cache holds the sites used last. Every one of them is on disk too.
type cache struct {
	mu     sync.Mutex
	sites  map[string]*list.Element
	order  list.List // of *resident, the latest first
	weight int
}

type resident struct {
	site   *site
	weight int
}

func (c *cache) get(key string) *site {
	c.mu.Lock()
	defer c.mu.Unlock()
	element := c.sites[key]
	if element == nil {
		return nil
	}
	c.order.MoveToFront(element)
	return element.Value.(*resident).site
}

func (c *cache) put(s *site, limits config.Limits) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if old := c.sites[s.summary.Site]; old != nil {
		c.remove(old)
	}
	if c.sites == nil {
		c.sites = map[string]*list.Element{}
	}
	c.sites[s.summary.Site] = c.order.PushFront(&resident{site: s})
	c.charge(s, limits)
}

// reweigh accounts for an index that a question may have built.
func (c *cache) reweigh(s *site, limits config.Limits) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.charge(s, limits)
}

func (c *cache) charge(s *site, limits config.Limits) {
	element := c.sites[s.summary.Site]
	if element == nil {
		return
	}
	r := element.Value.(*resident)
	weight := r.site.weight()
	c.weight, r.weight = c.weight+weight-r.weight, weight
	if weight > limits.MaxResidentBytes {
		c.remove(element) // rather than every other site first
	}
	for len(c.sites) > limits.MaxResidentSites || c.weight > limits.MaxResidentBytes {
		c.remove(c.order.Back())
	}
}

func (c *cache) remove(element *list.Element) {
	r := c.order.Remove(element).(*resident)
	delete(c.sites, r.site.summary.Site)
	c.weight -= r.weight
}

func (c *cache) clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sites, c.weight = nil, 0
	c.order.Init()
}
