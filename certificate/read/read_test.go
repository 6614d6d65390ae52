package read

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/mexcheck/mexcheck/certificate"
)

// readAll gives each record as its fingerprint, or as its error.
func readAll(t testing.TB, name, text string, options Options) (records []string, summary Summary) {
	t.Helper()
	summary, err := Stream(name, strings.NewReader(text), options, func(r Record) bool {
		if r.Err != nil {
			records = append(records, r.Err.Error())
		} else if err := r.Certificate.Validate(); err != nil {
			t.Errorf("%q gives a certificate that is not valid: %v", text, err)
		} else {
			records = append(records, r.Certificate.Fingerprint())
		}
		return len(records) < 10_000
	})
	if err == nil && summary.SHA256 != fmt.Sprintf("%x", sha256.Sum256([]byte(text))) {
		t.Errorf("the digest of %.80q is not that of its bytes", text)
	}
	return records, summary
}

const (
	kayles = `{"game":"0.77","with_pass":false,"e":70,"p":12,"s":0,"S":[],"method":"auto"}`
	sapp   = `{"game":"4.124","with_pass":true,"e":6,"p":12,"s":8,"S":[0,2,10],"method":"auto"}`

	cleanTable = "game,with_pass,e,p,s,S\n0.77,false,70,12,0,\n4.124,true,6,12,8,0 2 10\n"
	cleanLines = kayles + "\n" + sapp + "\n"
)

func utf16(order unicode.Endianness, text string) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

// Every form of the two claims is read alike, under its own name and on standard input, however it is saved.
func TestFormsOfOneFile(t *testing.T) {
	forms := map[string]string{
		"clean.csv":         cleanTable,
		"tabs.tsv":          strings.ReplaceAll(cleanTable, ",", "\t"),
		"tabs.csv":          strings.ReplaceAll(cleanTable, ",", "\t"),
		"german.csv":        "sep=;\ngame;with_pass;e;p;s;S\n0,77;FALSCH;70,0;12;0;\n4,124;WAHR;6,0;12;8;0, 2, 10\n",
		"pandas.csv":        ",game,with_pass,e,p,s,S\n0,0.770,False,70.0,12.0,,[]\n1,4.124,True,6.0,12.0,8.0,\"[10, 0, 2]\"\n",
		"r.csv":             "\"\",\"game\",\"with_pass\",\"e\",\"p\",\"s\",\"S\"\n\"1\",0.77,FALSE,70,12,NA,NA\n\"2\",4.124,TRUE,6,12,8,\"0 2 10\"\n",
		"titled.csv":        "Game and period, 2003\n\"game, e, p and more\",,\n,,,,,\n" + cleanTable,
		"named title.csv":   "game,period\n" + cleanTable,
		"gaps.csv":          "\n\ngame,with_pass,e,p,s,S\n,,,,,\n0.77,false,70,12,0,\n\n# a note\n   \n4.124,true,6,12,8,0 2 10\n,,,,,\n",
		"capitals.CSV":      "GAME,With Pass,Pre-period,P,Saltus,RESIDUES,Method\n·77,no,71,12,,,AUTO\n4.124,YES,7,12,8,\"{0,2,10}\",Auto\n",
		"spaced.csv":        "game, with_pass, e, p, s, S\n0.77, false, 70, 12, 0, \n4.124, true, 6, 12, 8, \"0, 2, 10\"\n",
		"spare commas.csv":  "game,with_pass,e,p,s,S,,\n0.77,false,70,12,0,\n4.124,true,6,12,8,0 2 10,,,\n",
		"joined.csv":        "game,with_pass,e,p,s,S\n0.77,false,70,12,0,\ngame,with_pass,e,p,s,S\n4.124,true,6,12,8,0 2 10",
		"broken cell.csv":   "id,game,with_pass,e,p,s,S\n\"two\nlines, \"\"quoted\"\"\",0.77,false,70,12,0,\nx,4.124,true,6,12,8,\"0 2\n10\"\n",
		"bare quote.csv":    "id,game,with_pass,e,p,s,S\n5\" disk,0.77,false,70,12,0,\nsee \"x\",4.124,true,6,12,8,0 2 10\n",
		"markdown.csv":      "| game | with_pass | e | p | s | S |\n|---|:-:|---|---|---|---|\n| 0.77 | false | 70 | 12 | 0 | |\n| 4.124 | true | 6 | 12 | 8 | 0, 2, 10 |\n",
		"aligned.tsv":       "game   with_pass  e   p   s  S\n0.77   false      70  12  0  []\n4.124  true       6   12  8  0,2,10\n",
		"comments.csv":      "game,with_pass,e,p,s,S\n# Kayles, by Guy and Smith\n0.77,false,70,12,0,\n\uFEFFgame,with_pass,e,p,s,S\n4.124,true,6,12,8,0 2 10",
		"joined.jsonl":      kayles + "\n\uFEFF" + sapp,
		"clean.jsonl":       cleanLines,
		"lines.json":        cleanLines,
		"gaps.jsonl":        "\n" + kayles + "\n \n\n" + sapp,
		"array.json":        "[" + kayles + "," + sapp + "]",
		"array.jsonl":       "[\n" + kayles + ",\n" + sapp + "\n]\n",
		"pretty.json":       strings.NewReplacer("{", "{\n  ", `,"`, ",\n  \"", "}", "\n}").Replace(cleanLines),
		"pretty.jsonl":      strings.NewReplacer("{", "{\n  ", `,"`, ",\n  \"", "}", "\n}").Replace(cleanLines),
		"other names.jsonl": `{"code":0.77,"with_pass":false,"preperiod":71.0,"period":12,"h":null,"e":null}` + "\n" + sapp,
	}
	savings := map[string]func(string) string{
		"as it is":  func(text string) string { return text },
		"CR LF":     strings.NewReplacer("\n", "\r\n").Replace,
		"CR":        strings.NewReplacer("\n", "\r").Replace,
		"BOM":       func(text string) string { return "\uFEFF" + text },
		"UTF-16 LE": func(text string) string { return utf16(unicode.LittleEndian, text) },
		"UTF-16 BE": func(text string) string { return utf16(unicode.BigEndian, text) },
	}
	for form, text := range forms {
		for saving, save := range savings {
			for _, name := range []string{form, "-"} {
				got, _ := readAll(t, name, save(text), Options{})
				if diff := cmp.Diff([]string{kayles, sapp}, got); diff != "" {
					t.Errorf("%s, %s, read as %s: %s", form, saving, name, diff)
				}
			}
		}
	}
}

func wantRecords(t *testing.T, name, text string, options Options, want ...string) {
	t.Helper()
	got, _ := readAll(t, name, text, options)
	ok := len(got) == len(want)
	for i := 0; ok && i < len(got); i++ {
		ok = strings.Contains(got[i], want[i])
	}
	if !ok {
		t.Errorf("%.200q gives\n%.600q, want\n%q", text, got, want)
	}
}

func TestABadRowCostsOnlyItself(t *testing.T) {
	for row, cause := range map[string]string{
		"x,0.77,false,70.5,12,,,":      `field e: "70.5" is not a whole number`,
		"x,0.77,false,7E+01,12,,,":     "field e: 7E+01 has an exponent",
		"x,0.77,false,1.000,12,,,":     `field e: "1.000" could be a fraction or have a thousands separator`,
		`x,0.77,false,"1,234",12,,,`:   `field e: "1,234" could be a fraction`,
		"x,0.77,false,,12,,,":          "field e: is blank",
		"x,0.77,maybe,70,12,,,":        `field with_pass: "maybe" is not true or false`,
		"x,0.77,,70,12,,,":             "field with_pass: is missing",
		"x,,false,70,12,,,":            "field game: is blank",
		"x,1e-05,false,70,12,,,":       "field game: \"1e-05\" is not a game or a pattern: it holds a sign",
		"x,0.77,false,70,12,0 2,,":     `field s: "0 2" is not a whole number; s is the saltus and S the residues`,
		"x,0.77,false,70,12,,4,":       "field S: holds only some residues although s is 0; is the saltus missing?",
		"x,0.77,false,70,12,,,22446A8": `field values: "22446A8" looks like packed digits`,
		"x,0.77,false,70,12,,,123":     `field values: "123" looks like packed digits`,
		`x,0.77,false,70,12,,,"1,,3"`:  `field values: "1,,3" has a gap`,
		"x,0.77,false,70,1":            "the row has 5 cells and the header 8",
		"x,0,77,false,70,12,,,":        "the row has 9 cells and the header 8",
		"x,4.124,true,6,12,8,0,2,":     "the row has 9 cells and the header 8",
		`"x,0.77,false,70,12,,,`:       "a quotation mark",
		`x",4.124,true,6,12,8,,"2 2`:   "a quotation mark",
		`"x"y,0.77,false,70,12,,,`:     "a quotation mark",
	} {
		text := "id,game,with_pass,e,p,s,S,values\n" + row + "\n\"ok\",0.77,false,70,12,,,\n"
		wantRecords(t, "t.csv", text, Options{}, "t.csv:2: "+cause, kayles)
	}
	wantRecords(t, "t.csv", "game;with_pass;e;p;s;S\n4,124;true;6;12;8;2,0\n", Options{}, "one number with a decimal comma or a list of two")
	wantRecords(t, "t.csv", "0.07,false,3,12,0,\n"+cleanTable, Options{}, "t.csv:1: this row looks like a claim", kayles, sapp)
	wantRecords(t, "t.csv", "id,game,with_pass,e,p\n\"a,0.07,false,3,12\nb\",0.77,false,70,12\n", Options{}, "t.csv:2: a quotation mark", kayles)
}

func TestNoRowIsLostInSilence(t *testing.T) {
	noPass := Options{WithPass: new(false)}
	for header, row := range map[string]string{
		";game;e;p": ";0,137;1;5", "period,e,game": "5,1,0.137", "game,e,p": "4.,1,5", "id,game,e,p": "#3,.137,1,5",
		"| game | e | p |": "| 0.137 | 1 | 5 |", "position\tgenus": "nim:2\t2²⁰",
	} {
		wantRecords(t, "t.csv", row+"\n"+header+"\n"+row, noPass, "t.csv:1: this row looks like a claim", "{")

		separator := string(header[strings.IndexAny(header, ",;\t|")])
		dittoed := row + separator + "\"\n"
		wantRecords(t, "t.csv", header+separator+"source\n"+dittoed+dittoed, noPass, "t.csv:2: a quotation mark", "t.csv:3: a quotation mark")
	}
	wantRecords(t, "t.csv", "game,e,p\n\"0.77\",70,12"+strings.Repeat(",", 5000), noPass, "at most 4096 columns")
}

func TestABadLineCostsOnlyItself(t *testing.T) {
	for line, cause := range map[string]string{
		`{"game":"0.3","quotient":"<>","p_set":"1","pretending":"1","preperiod":0,"p":1}`: "field preperiod: puts heap 0 in the period",

		`{"game":"0.77","with_pass":false,"e":70,"p":1`:                       "the JSON is cut short",
		`{"game":"0.77","with_pass":false,"e":3,"\u0065":70,"p":12}`:          "field e: is given twice",
		`{"game":"0.77","with_pass":false,"e":null,"e":70,"p":12}`:            "field e: is given twice",
		`{"game":"0.77","with_pass":false,"e":70,"preperiod":71,"p":12}`:      "field e: is given again as preperiod",
		`{"game":"0.77","with_pass":false,"e":70,"Period":12}`:                `field "Period": is not known; did you mean period?`,
		`{"game":"0.77","with_pass":false,"e":"70","p":12}`:                   "field e: must be a whole number, not the quoted text",
		`{"game":"0.77","with_pass":false,"e":70,"period":0}`:                 "field period: must be at least 1",
		`{"game":"0.77","with_pass":false,"preperiod":-1,"p":12}`:             "field preperiod: must be at least 0",
		`{"game":"0.77","with_pass":false,"e":9223372036854775808,"p":12}`:    "field e: 9223372036854775808 is past the limit",
		`{"game":"0.77","with_pass":false,"e":70,"p":12,"values":[1,null,3]}`: "field values: must be a list of separate numbers, but holds null",
		`{"game":"0.77","with_pass":false,"e":70,"p":12,"values":[1,-2]}`:     "field values: -2 is negative",
		`{"game":"0.7[78]","e":3,"p":4,"h":3}`:                                "field h: belongs to an octal game, but 0.78 is hexadecimal",
		`{"game":"0.26","e":3,"p":4,"h":3,"method":"auto"}`:                   "field h: is checked only by theorem1 and corollary1",
		`{"game":"0.77","with_pass":false,"e":70,"p":12,"tame":true}`:         "field tame: belongs only in a genus certificate",
		`{"position":"nim:2","genus":"2","p":12}`:                             "field p: does not belong in a genus certificate",
		`{"position":"nim:2"}`:                                                "field genus: is missing",
		`{"format":2,"novelty":1}`:                                            "field format: is 2",
		`{"game":"0.77","with_pass":false}`:                                   "field e: is missing",
		`{"S":` + strings.Repeat("[", 1<<20):                                  `field "S": is nested too deeply`,
		`{"id":"` + strings.Repeat("x", MaxRecordBytes) + `"}`:                "a record may have at most 16 MiB",
		kayles + kayles: "more text follows the object",
		`[1,2]`:         "a certificate is a JSON object, but this is a list",
	} {
		wantRecords(t, "t.jsonl", kayles+"\n"+line+"\n"+sapp, Options{}, kayles, "t.jsonl:2: "+cause, sapp)
	}
	wantRecords(t, "-", "{\"game\":\n"+cleanLines, Options{}, "-:1: the JSON is cut short", kayles, sapp)
	wantRecords(t, "t.json", "[\n"+kayles+",\n{\"e\":1,\"e\":2},\n7,\n\n"+sapp+"]", Options{}, kayles, "t.json:3: field e: is given twice", "t.json:4: a certificate", sapp)
	wantRecords(t, "t.json", "[\n"+kayles+",\n"+sapp, Options{}, kayles, sapp, "t.json:3: the JSON is cut short")
	wantRecords(t, "t.json", "[\n"+kayles+",\n{\"id\":\""+strings.Repeat("x", 2*MaxRecordBytes)+"\"}]", Options{}, kayles, "at most 16 MiB")
	wantRecords(t, "t.json", strings.Repeat("[", 1<<20), Options{}, "not valid JSON")
}

func TestAnEmptyInputIsAnError(t *testing.T) {
	for name, text := range map[string]string{"a.json": "[]", "b.json": "", "c.jsonl": "\n \n", "d.csv": "game,e,p\n,,\n", "e.csv": "\uFEFF", "-": ""} {
		wantRecords(t, name, text, Options{}, name+": holds no record")
	}
}

func TestHeaders(t *testing.T) {
	noPass := Options{WithPass: new(false)}
	mapping := func(field, header string) Options {
		return Options{WithPass: new(false), Columns: map[string]string{field: header}}
	}
	wantRecords(t, "t.csv", "game,e,p,s,salts,name,time\n0.77,70,12,0,4,Kayles,9\n", noPass, kayles)
	wantRecords(t, "t.csv", "GAME,E,P,S,S\n0.77,70,12,0,\n", noPass, "letter case matters")
	wantRecords(t, "t.csv", "game,e,preperiod,p\n0.77,70,71,12\n", noPass, "both name the field e")
	wantRecords(t, "t.csv", "game,start,p\n0.77,71,12\n", noPass, "no column names the field e")
	wantRecords(t, "t.csv", "game,start,p\n0.77,71,12\n", Options{Columns: map[string]string{"start": "preperiod"}}, "the field comes first, as in --column preperiod=start")
	wantRecords(t, "t.csv", "game,Start,p\n0.77,71,12\n", mapping("preperiod", "start"), kayles)
	wantRecords(t, "t.csv", "game,e,p\n0.77,71,12\n", mapping("preperiod", "e"), kayles)
	wantRecords(t, "t.csv", "game,e,p,jump\n0.77,70,12,4\n", mapping("s", "jumps"), `no column is headed "jumps"`)
	wantRecords(t, "t.csv", "0.77,70,12\n", noPass, "no header was found")
	wantRecords(t, "t.csv", "game,e,p,s\n\"0.00[4,7]\",,,\n", Options{}, `{"game":"0.004"}`, `{"game":"0.007"}`)
	wantRecords(t, "t.csv", "game,e,p,h\n0.26,3,4,3\n", noPass, `"with_pass":true`)

	_, summary := readAll(t, "t.csv", "A title\n,game,e,p,heaps,\n1,0.77,70,12,360,\n", noPass)
	if diff := cmp.Diff([]string{"heaps", "column 1"}, summary.UncheckedColumns); diff != "" || summary.TitleLines != 1 {
		t.Errorf("%d title lines; %s", summary.TitleLines, diff)
	}
}

func TestAFailedReadIsNotAnEnd(t *testing.T) {
	broken := errors.New("the disk failed")
	for _, text := range []string{cleanTable, cleanLines, "[" + kayles + "]", ""} {
		failing := io.MultiReader(iotest.OneByteReader(strings.NewReader(text)), iotest.ErrReader(broken))
		if _, err := Stream("-", failing, Options{}, func(Record) bool { return true }); !errors.Is(err, broken) {
			t.Errorf("%q, then a failure, gives %v", text, err)
		}
	}
}

// fuzz demands that any input gives a record, and that a certificate read once reads the same again.
func fuzz(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		records, _ := readAll(t, name, text, Options{})
		if len(records) == 0 {
			t.Fatal("no record and no error")
		}
		for _, record := range records[:min(8, len(records))] {
			var c certificate.Certificate
			if c.UnmarshalJSON([]byte(record)) != nil {
				continue // an error
			}
			if claim, ok := c.Claim.(certificate.Regularity); ok && len(claim.Values) != 1 {
				wantRecords(t, "again.json", record, Options{}, record)
			}
		}
	})
}

func FuzzJSON(f *testing.F) {
	fuzz(f, "f.json", kayles, "["+kayles+",\n"+sapp+"]", `{"position":"nim:2","genus":"2^20"}`)
}

func FuzzJSONLines(f *testing.F) {
	fuzz(f, "f.jsonl", cleanLines, "{\n", `{"game":"0.?","e":1,"p":2,"h":1}`)
}

func FuzzTable(f *testing.F) {
	fuzz(f, "f.csv", cleanTable, "title\ngame;with_pass;e;p;values\n\"0,77\";1;70,0;12;\"1\n2\"\n", "|game|e|p|\n|4|||")
}
