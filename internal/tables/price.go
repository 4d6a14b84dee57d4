package tables

import "time"

// A Price is what it takes to get a tier from here.
type Price struct {
	Time   time.Duration
	Memory int64 // at the peak, beyond what is in use
	Built  int64 // the bytes of the files that have to be built
}

// Checking a file runs at about this many bytes a second, once the system has it cached.
const loadRate = 12e9

// Creating and syncing even the smallest file takes about this long.
const fileOverhead = 2 * time.Millisecond

// Indexes and links are made at about this many bytes a second.
const indexRate = 1e9

func loadTime(bytes int64) time.Duration {
	return time.Duration(float64(bytes) / loadRate * float64(time.Second))
}

func (c *Cache) price(recipes []recipe, indexBytes int64) Price {
	p, held := Price{Time: time.Duration(float64(indexBytes) / indexRate * float64(time.Second))}, int64(0)
	for _, r := range recipes {
		switch c.whereIs(r) {
		case inMemory:
			continue
		case onDisk:
			p.Time += loadTime(r.bytes)
		case nowhere:
			p.Time += r.buildTime/time.Duration(c.Threads) + fileOverhead
			p.Built += r.bytes
			p.Memory = max(p.Memory, held+r.bytes+r.workBytes)
		}
		held += r.bytes
	}
	p.Memory = max(p.Memory, held+indexBytes)
	return p
}

func (c *Cache) priceOf(t Tier) Price { return c.price(t.recipes, t.indexBytes) }
