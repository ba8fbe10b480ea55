# Reads objdump -d of the narrow types' loops. For each, prints its name, the one instruction that its pass repeats,
# the registers that this accumulates in, and a pass's operations, from the instruction's definition and its registers.
# Variable: sve_bits.

function operations(mnemonic, operands,    bits) {
    # Tiles are 16 rows of 64 bytes, and each of the result's 16 by 16 elements takes a whole row.
    if (operands ~ /%tmm/)
        return 2 * 16 * 16 * (mnemonic == "tdpbssd" ? 64 : 32)
    bits = operands ~ /%zmm/ ? 512 : operands ~ /%ymm/ ? 256 : operands ~ /^z/ ? sve_bits : 128
    return 2 * bits / (mnemonic ~ /^(vpdpbusd|sdot|smmla)$/ ? 8 : 16) * (mnemonic ~ /mmla/ ? 2 : 1)
}

/>:$/ {
    name = $2
    gsub(/^<loop_|>:$/, "", name)
    count = 0
}

/^ *[0-9a-f]+:/ {
    sub(/[{]vex[}] /, "vex_")
    count++
    address[count] = $1; mnemonics[count] = $2; operands[count] = $3
    if (name ~ /^</ || ($2 != "jne" && $2 != "b.ne"))
        next
    split("", registers)
    total = chains = 0
    # The last two instructions count the passes.
    for (i = count - 2; i > 0; i--) {
        if (mnemonics[i] != mnemonics[count - 2])
            print name, "also has", mnemonics[i]
        mnemonic = mnemonics[i]
        is_vex = sub(/^vex_/, "", mnemonic)
        total += operations(mnemonic, operands[i])
        last = split(operands[i], parts, ",")
        chains += !registers[operands[i] ~ /%/ ? parts[last] : parts[1]]++
        if (address[i] == $3 ":")
            break
    }
    print name, mnemonic, chains, total (name == "avx_vnni" && !is_vex ? " needs AVX-512" : "")
}
