{"format":"reknit-profile","version":1,"functions":[
{"index":1,"name":"scan","hash":"50-d5a0049318e6555d","calls":1,"branches":[[11,1,999],[44,999,1]],"tables":[],"selects":[],"loops":[[7,1,1000]]},
{"index":2,"name":"weigh","hash":"32-e8be1ae50402f59a","calls":1000,"branches":[],"tables":[[10,250,750]],"selects":[[30,6,744]],"loops":[]},
{"index":3,"name":"idle","hash":"8-9e20ee79fb9718e3","calls":0,"branches":[[3,0,0]],"tables":[],"selects":[],"loops":[]}
]}
