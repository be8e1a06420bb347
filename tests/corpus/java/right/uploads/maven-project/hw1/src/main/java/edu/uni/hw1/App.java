package edu.uni.hw1;

public class App {
    public static void main(String[] args) {
        System.out.println("does the build work?");
    }
}
