# Writes the cores suite's samples for two sockets of chiplets with 8 cores: 25 ns within one, 110 ns within a
# socket and 220 ns between sockets, each within 5%. Variables: cpus; distances, the list of those that are measured; and
# hidden, for a guest whose hwloc reports one L3 and one socket.
function measure(members, seconds, operations,    visit) {
    printf "{\"record\":\"case\",\"host\":\"big\",\"id\":%d,\"device\":\"cpu\",\"threads\":2,\"operations\":%d,%s}\n", ++id, operations, members
    for (visit = 0; visit < 4; visit++)
        printf "{\"record\":\"sample\",\"host\":\"big\",\"case\":%d,\"iterations\":100,\"seconds\":[%g,%g]}\n", id, 100 * operations * seconds, 100 * operations * seconds
}

BEGIN {
    print "{\"record\":\"header\",\"format\":\"rafter-samples\",\"version\":1,\"host\":\"big\",\"suite\":\"cores\"}"
    count = split(distances, distance)
    for (i = 1; i <= count; i++)
        for (from = 0; from < (2 * distance[i] == cpus ? cpus / 2 : cpus); from++) {
            to = (from + distance[i]) % cpus
            chiplet = int(from / 8) == int(to / 8)
            socket = int(2 * from / cpus) == int(2 * to / cpus)
            shares = hidden || chiplet ? "l3 numa package" : socket ? "numa package" : ""
            measure(sprintf("\"test\":\"core_to_core\",\"variant\":\"%s\",\"from\":%d,\"to\":%d", shares, from, to),
                    (chiplet ? 25e-9 : socket ? 110e-9 : 220e-9) * (0.95 + rand() / 10), 16)
        }
    count = split("8 32 64 128 256 4352", stride)
    for (i = 1; i <= count; i++)
        measure("\"test\":\"false_sharing\",\"variant\":\"atomic\",\"stride\":" stride[i], stride[i] < 128 ? 60e-9 : 5e-9, 1)
    print "{\"record\":\"end\",\"host\":\"big\"}"
}
