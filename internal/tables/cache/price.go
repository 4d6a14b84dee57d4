package cache

import "time"

// A Price is what it takes to bring some tables into memory.
type Price struct {
	Time   time.Duration
	Memory int64 // at the peak, beyond what is in use
	Built  int64 // the bytes of the files that have to be built
}

const (
	// Checking a file runs at about this many bytes a second, once the system has it cached.
	loadRate = 12e9
	// Indexes and links are made at about this many bytes a second.
	indexRate = 1e9
	// Creating and syncing even the smallest file takes about this long.
	fileOverhead = 2 * time.Millisecond
)

// LoadTime returns about how long it takes to load files that are there.
func LoadTime(bytes int64) time.Duration { return timeAt(loadRate, bytes) }

func timeAt(bytesPerSecond float64, bytes int64) time.Duration {
	return time.Duration(float64(bytes) / bytesPerSecond * float64(time.Second))
}

// Price looks at the disk, and returns the price of some tables and of the indexes that go with them.
func (c *Cache) Price(recipes []Recipe, indexBytes int64) Price {
	price := Price{Time: timeAt(indexRate, indexBytes)}
	var fetched int64
	for _, r := range recipes {
		switch {
		case c.isInMemory(r.Name):
			continue
		case c.isOnDisk(r.Name):
			price.Time += LoadTime(r.Bytes)
		default:
			price.Time += r.BuildTime/time.Duration(c.Threads) + fileOverhead
			price.Built += r.Bytes
			price.Memory = max(price.Memory, fetched+r.Bytes+r.workBytes)
		}
		fetched += r.Bytes
	}
	price.Memory = max(price.Memory, fetched+indexBytes)
	return price
}
