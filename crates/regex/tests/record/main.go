// Records what Go's regexp package says about generated patterns, one JSON line each:
// [pattern, null] when it is refused, else [pattern, [[text, matches], ...]].
//
// With Go 1.25: go run main.go 1500 > verdicts.jsonl
package main

import (
	"encoding/json"
	"maps"
	"math/rand"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var (
	random = rand.New(rand.NewSource(1))
	output = json.NewEncoder(os.Stdout)
	atoms  = strings.Fields(`a a b b k é . ^ $ \b \B \A \z \d \W \s \n [ab] [^a] [\w-.] [^\W] [[:^lower:]] \pL \P{Lu} (?i) (?m) (?s) (?U) (?-i) () (?:) \Qa.\E \x4b \141`)
	counts = strings.Fields(`* + ? *? +? ?? {2} {0} {0,2} {1,} {2,3}? {0,}`)
	scraps = strings.Fields(`( ) (? (?P< (?< > [ [^ ] [: :] alpha ^ - \ \Q \E \x \p \P { } , 0 1 7 8 40 1000 1001 i : | L é _`)
	chars  = strings.Split("aaabbAkK\u212aéÉ1.-_ \n", "")
)

func pick(from []string) string { return from[random.Intn(len(from))] }

func pattern(depth int, broken bool) (text string) {
	for range 1 + random.Intn(3) {
		switch roll := random.Intn(10); {
		case broken && roll < 6:
			text += pick(scraps) + pick(scraps)
		case depth > 0 && roll > 6:
			text += pick([]string{"(", "(?:", "(?:", "(?i:", "(?<n>"}) + pattern(depth-1, broken) + ")"
		default:
			text += pick(atoms)
		}
		if random.Intn(3) == 0 {
			text += pick(counts)
		}
		if random.Intn(6) == 0 {
			text += "|"
		}
	}
	return text
}

func record(pattern string, texts ...string) {
	var searches [][]any
	if compiled, err := regexp.Compile(pattern); err == nil {
		for _, text := range texts {
			searches = append(searches, []any{text, append([][]int{}, compiled.FindAllStringIndex(text, -1)...)})
		}
	}
	if err := output.Encode([]any{pattern, searches}); err != nil {
		panic(err)
	}
}

func main() {
	count, err := strconv.Atoi(os.Args[1])
	if err != nil {
		panic(err)
	}
	for index := range count {
		texts := make([]string, 3)
		for i := range texts {
			for range random.Intn(7) {
				texts[i] += pick(chars)
			}
		}
		record(pattern(2, index%3 == 0), texts...)
	}

	sample := "aA1_ ǅ\u0345ιµ\u212a\u017f中\u0378\U0001e4d0\U00011f00"
	if count >= 100000 {
		var every []rune
		for code := rune(0); code < 0x20000; code++ {
			every = append(every, code)
		}
		sample = string(every)
	}
	names := slices.Concat([]string{"Any", "ASCII", "Assigned", "lc", "g-r e_ek", "Alnum", ""},
		slices.Sorted(maps.Keys(unicode.Categories)), slices.Sorted(maps.Keys(unicode.CategoryAliases)),
		slices.Sorted(maps.Keys(unicode.Scripts)))
	for _, name := range names {
		record(`\p{`+name+`}+`, sample)
		record(`(?i)\p{`+name+`}+`, sample)
	}
}
