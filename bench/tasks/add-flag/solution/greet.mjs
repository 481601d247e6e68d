const args = process.argv.slice(2);
const greeting = `Hello, ${args.find((arg) => arg !== "--shout") ?? "world"}!`;
console.log(args.includes("--shout") ? greeting.toUpperCase() : greeting);
