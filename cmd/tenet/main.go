// Command tenet keeps project memory for coding agents, and checks it against the code.
package main

func main() {}
