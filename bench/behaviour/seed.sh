# Fills the current folder with the files that generated commands work on.
mkdir -p docs src/lib empty nest/inner group
printf 'pear 3\napple pie\napple pie\nApple 10\n\n\nfig,2\n  banana 1\napricot\npear 1\n' >a.txt
printf 'apple\t2\nFig 7\npear 3\n\tplum  x\napple  pie\n\npear 2' >b.txt
printf 'a 1\nb 2\nd 4\n' >left.txt
printf 'a 1\nB 5\nc 3\nd 9\n' >right.txt
printf 'pear\nfig\n' >words.txt
printf 'two apples\n' >'two words.txt'
printf 'not an option\n' >./-n
printf 'old\n' >'a.txt~'
printf 'apple\n' >.hidden
printf '%s\n' 10 9 2K 1e3 007 -4 3.5 1.10 1.9 100 20 5 5 64 >numbers.txt
printf 'a,3,x\nb/c,1,y\na,10,z\nd,1,a\nplain\n' >table.csv
printf '{"b":[1,"tw\303\266"],"a":{"z":1,"y":null}}\n' >data.json
printf 'apple\0\1\2\377\n\0\0\0\0pear\t\n' >blob.bin
printf 'a.txt\nlink\n' >names.lst
printf 's/(a)p/A/\ns/b/B/\n' >edit.sed
printf '{ total += $1 + n } END { print total }\n' >sum.awk
printf 'echo "$# $*"\nfalse\necho *.csv\n' >run.sh
seq 1 7 9000 >big.dat
printf 'apple in docs\nmain\n' >docs/a.txt
printf '# Notes\napple\n' >docs/notes.md
printf 'apple in src\n' >src/a.txt
printf 'int main() {}\n' >src/main.c
printf 'maain apple\n' >src/lib/util.c
ln -s a.txt link
ln -s docs shortcut
ln -s src/lib deep
ln -s ../b.txt docs/more.txt
chmod 755 run.sh
chmod 2775 group
chmod 600 b.txt

stamp() {
  local count=0 path
  find . | sort | while IFS= read -r path; do
    touch -hm -d "@$((1600000000 + (++count * 37 % 101) * 90000))" "$path"
    # An access time in the future is left alone when the file is read.
    touch -ha -d "@$((4000000000 + (count * 53 % 101) * 90000))" "$path"
  done
}
stamp
tar -cf pack.tar docs src a.txt
gzip -nc pack.tar >pack.tgz
gzip -c left.txt >old.gz
command -v bzip2 >/dev/null && bzip2 -c right.txt >older.bz2
command -v zip >/dev/null && zip -qr pack.zip docs a.txt
stamp
