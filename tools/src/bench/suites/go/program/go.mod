module reknit.example/bench

go 1.24
