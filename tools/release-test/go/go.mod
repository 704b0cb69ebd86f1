module scheduling

go 1.24
