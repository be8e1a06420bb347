package edu.uni.hw1.model;

public class Sale {
    public final String city;
    public final int amount;

    public Sale(String line) {
        String[] f = line.split(",");
        city = f[1];
        amount = Integer.parseInt(f[3]);
    }
}
