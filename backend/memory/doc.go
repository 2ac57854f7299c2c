// Package memory remembers where a site's controls were found.
//
// It keeps roles, names and counts, never typed values, page text or a time
// finer than a day. Once Remember returns nil, the record survives a crash.
// Once Forget returns nil, no byte of what it named is left in the store. A
// site that is oversized or unreadable is reported and left untouched, and a
// damaged store or a full disk is an error, never a crash. Every type is safe
// for concurrent use.
package memory
